"""Which collections a visitor may read."""

from django.http import HttpRequest

from phrasebook.models import Collection

_SHARED = "share_tokens"
# Every request asks, and Django takes longer to build the query than the database to answer it.
_MINED = "SELECT * FROM phrasebook_collection WHERE current_run_id IS NOT NULL ORDER BY name"


def visible_collections(request: HttpRequest) -> list[Collection]:
    """The mined collections that this visitor may read. Every page and API starts here."""
    mined = list(Collection.objects.raw(_MINED))
    if request.user.is_authenticated:
        return mined
    tokens = request.session.get(_SHARED, {}).values()
    return [each for each in mined if each.is_public or each.share_token in tokens]


def admit(request: HttpRequest, collection: Collection) -> None:
    """The session keeps the token itself, so revoking it ends this visitor's access too."""
    shared = request.session.get(_SHARED, {})
    request.session[_SHARED] = shared | {str(collection.pk): collection.share_token}
