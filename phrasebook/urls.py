from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from phrasebook.views import browse, drafts, entries, lists, search

urlpatterns = [
    path("", search.search_page, name="home"),
    path("search/", search.search_page, name="search"),
    path("corpus/", search.corpus_page, name="corpus"),
    path("entry/<str:slug>/", entries.entry_page, name="entry"),
    path("entry/<str:slug>/examples/", entries.examples_page, name="examples"),
    path("functions/", browse.functions_page, name="functions"),
    path("functions/<slug:slug>/", browse.function_page, name="function"),
    path("sections/", browse.sections_page, name="sections"),
    path("sections/<slug:slug>/", browse.section_page, name="section"),
    path("collections/", browse.collections_page, name="collections"),
    path("collections/<int:pk>/", browse.collection_page, name="collection"),
    path("draft/", drafts.draft_page, name="draft"),
    path("saved/", lists.list_page, name="saved"),
    path("save/", lists.save, name="save"),
    path("list/<slug:codes>/", lists.list_page, name="list"),
    path("export/<slug:format_name>/", lists.export, name="export"),
    path("language/", set_language, name="set-language"),
    path("", include("phrasebook.api")),
    path("", include("phrasebook.curation.urls")),
    path("", include("phrasebook.health")),
    path("admin/", admin.site.urls),
]
