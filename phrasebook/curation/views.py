"""The pages of curation and access that need no account."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import login, password_validation
from django.contrib.auth.forms import UsernameField
from django.contrib.auth.models import User
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from phrasebook import accounts
from phrasebook.access import admit, visible_collections
from phrasebook.catalogue import catalogue_of
from phrasebook.curation.flags import LONGEST_COMMENT, raise_flag
from phrasebook.models import Collection
from phrasebook.throttle import throttled


class FlagForm(forms.Form):
    comment = forms.CharField(max_length=LONGEST_COMMENT, required=False)


class AccountForm(forms.Form):
    username = UsernameField(max_length=150, validators=[UnicodeUsernameValidator()])
    password = forms.CharField(
        strip=False,
        min_length=8,
        help_text="At least 8 characters.",
        validators=[password_validation.validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )
    password_again = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "new-password"})
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors and data["password"] != data["password_again"]:
            self.add_error("password_again", "The two passwords differ.")
        return data


def _notice(
    request: HttpRequest, title: str, text: str, status: int, slug: str = ""
) -> HttpResponse:
    context = {"title": title, "text": text, "slug": slug}
    return render(request, "admin/curation/notice.html", context, status=status)


@require_POST
@throttled("flag", 30, 3600)
def flag(request: HttpRequest, slug: str) -> HttpResponse:
    listing = catalogue_of(visible_collections(request)).by_slug.get(slug)
    if listing is None:
        raise Http404
    form = FlagForm(request.POST)
    if not form.is_valid():
        return _notice(request, _("Not sent"), str(form.errors["comment"][0]), 400, slug)
    raise_flag(listing.entry_ids, form.cleaned_data["comment"])
    return _notice(request, _("Thank you"), _("A curator will look at this entry."), 200, slug)


@never_cache
def share(request: HttpRequest, token: str) -> HttpResponse:
    collection = Collection.objects.filter(share_token=token).first()
    if collection is None:
        text = _("Ask the person who sent it for a new one.")
        return _notice(request, _("This link no longer works"), text, 404)
    admit(request, collection)
    return redirect("collection", collection.pk) if collection.current_run_id else redirect("home")


@never_cache
@sensitive_post_parameters()
def sign_in_link(request: HttpRequest, token: str) -> HttpResponse:
    """Only the POST spends the link: chat and mail programs GET a link to preview it."""
    context = {"site_header": admin.site.site_header, "site_title": admin.site.site_title}
    form = AccountForm(request.POST) if request.method == "POST" else None
    if form and form.is_valid():
        data = form.cleaned_data
        if user := accounts.use_link(token, data["username"], data["password"]):
            login(request, user, "django.contrib.auth.backends.ModelBackend")
            return redirect("admin:index")
    if not accounts.live_link(token).exists():
        return render(request, "admin/curation/sign_in_link.html", context, status=404)
    owner = User.objects.filter(is_superuser=True).order_by("pk").first()
    form = form or AccountForm(initial={"username": owner.username if owner else "admin"})
    return render(
        request, "admin/curation/sign_in_link.html", context | {"form": form, "owner": owner}
    )
