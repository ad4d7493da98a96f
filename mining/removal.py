"""Removing papers and collections, with all that was made from them."""

from django.db.models import Exists, OuterRef

from mining.models import Parse
from phrasebook.models import Paper


def drop_unused_parses() -> None:
    holders = Paper.objects.filter(fingerprint=OuterRef("fingerprint"))
    Parse.objects.filter(~Exists(holders)).delete()
