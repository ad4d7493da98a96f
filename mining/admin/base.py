from typing import Any

from django.contrib import admin
from django.http import HttpRequest


class OwnerAdmin(admin.ModelAdmin):
    """For superusers alone, whatever permissions another account was given."""

    class Media:
        css = {"all": ["admin-runs.css"]}

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_module_permission(request)

    has_add_permission = has_change_permission = has_delete_permission = has_view_permission

    # Django's own history would keep the title of a removed paper.
    def log_change(self, *args: Any) -> Any:
        return None

    def log_deletions(self, *args: Any) -> Any:
        return []
