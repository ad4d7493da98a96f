"""Which collections a visitor may read."""

from django.db.models import Q
from django.http import HttpRequest

from phrasebook.models import Collection

_SHARED = "share_tokens"


def visible_collections(request: HttpRequest) -> list[Collection]:
    """The mined collections that this visitor may read. Every page and API starts here."""
    mined = Collection.objects.filter(current_run__isnull=False)
    if request.user.is_authenticated:
        return list(mined)
    tokens = request.session.get(_SHARED, {}).values()
    return list(mined.filter(Q(is_public=True) | Q(share_token__in=tokens)))


def admit(request: HttpRequest, collection: Collection) -> None:
    """The session keeps the token itself, so revoking it ends this visitor's access too."""
    shared = request.session.get(_SHARED, {})
    request.session[_SHARED] = shared | {str(collection.pk): collection.share_token}
