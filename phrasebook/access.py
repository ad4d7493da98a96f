"""Which collections a visitor may read."""

from django.http import HttpRequest

from phrasebook.models import Collection


def visible_collections(request: HttpRequest) -> list[Collection]:
    """The mined collections that this visitor may read. Every page and API starts here."""
    mined = Collection.objects.filter(current_run__isnull=False)
    return list(mined if request.user.is_authenticated else mined.filter(is_public=True))
