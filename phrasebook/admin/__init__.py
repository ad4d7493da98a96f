"""The curators' desk."""

from django.db.models.signals import post_migrate

from phrasebook.accounts import create_curator_role

post_migrate.connect(create_curator_role)
