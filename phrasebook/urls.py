from django.contrib import admin
from django.urls import include, path
from django.views.generic import TemplateView

page = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("", page, name="home"),
    path("search/", page, name="search"),
    path("entry/<str:slug>/", page, name="entry"),
    path("functions/<slug:slug>/", page, name="function"),
    path("collections/<int:pk>/", page, name="collection"),
    path("", include("phrasebook.curation.urls")),
    path("admin/", admin.site.urls),
]
