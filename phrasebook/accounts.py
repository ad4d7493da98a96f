"""The one-time sign-in link and the curator role."""

import hashlib
import secrets
from datetime import timedelta
from typing import Any

from django.apps import AppConfig
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission, User
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from phrasebook.models import SignInLink

LINK_HOURS = 24
CURATORS = "Curators"
CURATE = "phrasebook.change_entry"


def needs_setup() -> bool:
    return not User.objects.filter(is_superuser=True, is_active=True).exists()


@transaction.atomic
def sign_in_path() -> str:
    """The path of a new link. Earlier links stop working."""
    token = secrets.token_urlsafe(24)
    SignInLink.objects.all().delete()
    expires = timezone.now() + timedelta(hours=LINK_HOURS)
    SignInLink.objects.create(digest=_digest(token), expires=expires)
    return reverse("sign-in-link", args=[token])


def live_link(token: str) -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(digest=_digest(token), expires__gt=timezone.now())


@transaction.atomic
def use_link(token: str, username: str, password: str) -> User | None:
    """Spend the link on making or recovering an admin account. None if it is already spent."""
    if not live_link(token).delete()[0]:
        return None
    user, _ = User.objects.get_or_create(username=username)
    user.is_active = user.is_staff = user.is_superuser = True
    user.set_password(password)
    user.save()
    return user


def create_curator_role(app_config: AppConfig, using: str, **_: Any) -> None:
    """Runs after every migration."""
    if app_config.label == "phrasebook":
        create_permissions(app_config, verbosity=0, using=using)
        app, codename = CURATE.split(".")
        group = Group.objects.get_or_create(name=CURATORS)[0]
        group.permissions.add(
            Permission.objects.get(content_type__app_label=app, codename=codename)
        )


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
