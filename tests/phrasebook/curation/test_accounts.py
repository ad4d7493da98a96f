from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from phrasebook.accounts import needs_setup, sign_in_path
from phrasebook.models import Change, Collection, SignInLink
from tests.factories import make_collection
from tests.phrasebook.curation.helpers import act, desk, entry_page

pytestmark = pytest.mark.django_db
PASSWORD = "a long walk uphill"


def set_up(client, path, username="ada", password=PASSWORD, again=None):
    data = {"username": username, "password": password, "password_again": again or password}
    return client.post(path, data)


def test_the_link_survives_a_preview_and_sets_up_the_admin(client):
    path = sign_in_path()
    assert Client().get(path).status_code == 200
    assert needs_setup()
    set_up(client, path)
    assert client.get("/admin/auth/user/").status_code == 200
    assert not needs_setup()
    assert Client().login(username="ada", password=PASSWORD)


def test_the_link_works_once(client):
    path = sign_in_path()
    set_up(client, path)
    assert set_up(Client(), path, "eve").status_code == 404
    assert User.objects.count() == 1


def test_an_expired_or_replaced_link_does_nothing(client):
    replaced, expired = sign_in_path(), sign_in_path()
    assert set_up(client, replaced).status_code == 404
    SignInLink.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert set_up(client, expired).status_code == 404
    assert needs_setup()


@pytest.mark.parametrize("mistake", [{"password": "password"}, {"again": "something else"}])
def test_a_mistake_in_the_form_does_not_spend_the_link(client, mistake):
    path = sign_in_path()
    assert set_up(client, path, **mistake).context["form"].errors
    assert set_up(client, path).status_code == 302


def test_the_command_prints_a_link_that_recovers_the_account(client):
    User.objects.create_superuser("ada", password="forgotten", is_active=False)
    printed = StringIO()
    call_command("sign_in_link", port=8123, stdout=printed, stderr=StringIO())
    path = printed.getvalue().strip().removeprefix("http://127.0.0.1:8123")
    assert 'value="ada"' in client.get(path).text
    set_up(client, path)
    assert Client().login(username="ada", password=PASSWORD)


def test_an_admin_makes_a_curator_in_one_form(admin_client, client, collection):
    data = {"username": "bo", "password1": PASSWORD, "password2": PASSWORD, "role": "curator"}
    assert admin_client.post("/admin/auth/user/add/", data, follow=True).status_code == 200
    client.login(username="bo", password=PASSWORD)
    assert client.get(desk("review", collection)).status_code == 200
    assert client.get("/admin/auth/user/").status_code == 403


def test_a_curator_is_offered_entries_and_their_history_and_nothing_else(curator):
    apps = curator.get("/admin/").context["app_list"]
    assert {model["object_name"] for app in apps for model in app["models"]} == {"Entry", "Change"}


def test_staff_without_the_role_cannot_curate(client, collection):
    client.force_login(User.objects.create_user("bo", is_staff=True))
    change = act(collection, "drop", ["so-as-to"])
    urls = [desk(page, collection) for page in ("review", "add", "rules", "transfer", "export")]
    urls += [entry_page(collection, "in-order-to"), f"/admin/phrasebook/change/{change.pk}/undo/"]
    assert {client.post(url, {"act": "hide"}).status_code for url in urls} == {403}
    assert Change.objects.get().undone is None


@pytest.fixture
def shared():
    make_collection("Unshared", [["We look closely."]], ["we look …"], public=False)
    collection = make_collection(public=False)
    Collection.objects.filter(pk=collection.pk).update(share_token="class-of-2027")
    return collection


def can_read(client, slug="in-order-to"):
    return client.get(reverse("entry", args=[slug])).status_code == 200


def test_a_share_link_opens_its_collection_alone(client, shared):
    assert not can_read(client)
    page = client.get(reverse("share", args=["class-of-2027"]), follow=True)
    assert "Biology" in page.text
    assert can_read(client)
    assert not can_read(client, "we-look")
    assert not can_read(Client())


@pytest.mark.parametrize("token", ["", "a-new-token"])
def test_revoking_ends_access_for_those_who_followed_the_link(client, shared, token):
    link = reverse("share", args=["class-of-2027"])
    client.get(link)
    Collection.objects.filter(pk=shared.pk).update(share_token=token)
    assert not can_read(client)
    assert client.get(link).status_code == 404
