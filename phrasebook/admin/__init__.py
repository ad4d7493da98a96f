"""The curators' desk."""

from django.contrib import admin
from django.db.models.signals import post_migrate

from phrasebook.accounts import create_curator_role
from phrasebook.admin import entries, history, people

__all__ = ["entries", "history", "people"]

admin.site.site_header = admin.site.site_title = "Phrasebook"
admin.site.index_title = "Administration"
admin.site.enable_nav_sidebar = False
post_migrate.connect(create_curator_role)
