"""Accounts, each a curator or an admin."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm, UserCreationForm
from django.contrib.auth.models import Group, User
from django.http import HttpRequest

from phrasebook.accounts import CURATORS

ROLES = {
    "curator": "Curator: reads every collection, and edits entries and nothing else",
    "admin": "Admin: also manages papers, runs and accounts",
}


def role_field() -> forms.ChoiceField:
    return forms.ChoiceField(choices=ROLES, initial="curator", widget=forms.RadioSelect)


class NewAccountForm(UserCreationForm):
    role = role_field()


class AccountForm(UserChangeForm):
    role = role_field()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["role"] = "admin" if self.instance.is_superuser else "curator"


class AccountAdmin(UserAdmin):
    form, add_form = AccountForm, NewAccountForm
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2", "role"]})]
    fieldsets = [(None, {"fields": ["username", "password", "role", "is_active"]})]
    list_display = ["username", "role_name", "is_active", "last_login"]
    list_filter = []

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff = True
        obj.is_superuser = form.cleaned_data["role"] == "admin"
        super().save_model(request, obj, form, change)
        obj.groups.add(Group.objects.get(name=CURATORS))

    @admin.display(description="role")
    def role_name(self, user: User) -> str:
        return "Admin" if user.is_superuser else "Curator"


admin.site.unregister([User, Group])
admin.site.register(User, AccountAdmin)
