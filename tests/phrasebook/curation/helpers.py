from django.urls import reverse

from phrasebook.catalogue import catalogue_of
from phrasebook.curation.editing import editing


def act(collection, name, *args):
    with editing(collection, "kim") as edit:
        getattr(edit, name)(*args)
    collection.refresh_from_db()
    return edit.change


def catalogue(collection):
    collection.refresh_from_db()
    return catalogue_of([collection])


def book(collection):
    """What a reader sees: each entry's wordings, under its heading."""
    listings = catalogue(collection).listings
    return {each.text: [variant.text for variant in each.variants] for each in listings}


def desk(page, collection):
    return reverse(f"admin:phrasebook_entry_{page}") + f"?collection={collection.pk}"


def entry_page(collection, slug):
    return reverse("admin:phrasebook_entry_change", args=[f"{collection.pk}/{slug}"])
