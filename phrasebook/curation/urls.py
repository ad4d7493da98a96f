from django.urls import path

from phrasebook.curation import views

urlpatterns = [
    path("entry/<str:slug>/flag/", views.flag, name="flag"),
    path("share/<slug:token>/", views.share, name="share"),
    path("sign-in/<slug:token>/", views.sign_in_link, name="sign-in-link"),
]
