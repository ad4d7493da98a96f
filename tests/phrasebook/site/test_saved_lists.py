import pytest
from django.test import Client

from phrasebook.saved import MOST_SAVED, code_of
from tests.factories import make_collection
from tests.phrasebook.site.reading import body_of, headwords, page_of


def press_save(client, slug):
    [button] = page_of(client.get(f"/entry/{slug}/")).find_class("save")
    return client.post("/save/", {button.get("name"): button.get("value")})


def share_link(client):
    return page_of(client.get("/saved/")).get_element_by_id("share").get("value")


def test_saved_wordings_are_listed_in_the_order_saved(client, book):
    press_save(client, "so-as-to")
    press_save(client, "for-example")
    assert headwords(client.get("/saved/")) == ["so as to …", "for example, …"]


def test_the_same_button_takes_one_out_again(client, book):
    press_save(client, "so-as-to")
    press_save(client, "so-as-to")
    assert "This list is empty" in body_of(client.get("/saved/"))


def test_a_list_can_be_emptied(client, book):
    press_save(client, "so-as-to")
    client.post("/save/", {"clear": ""})
    assert headwords(client.get("/saved/")) == []


def test_saving_returns_to_the_button(client, book):
    code = code_of("so-as-to")
    response = client.post("/save/", {"add": code, "back": "/search/?q=so"})
    assert response.url == f"/search/?q=so#save-{code}"


@pytest.mark.parametrize("back", ["https://example.org/", "//example.org", "/\\example.org", "x"])
def test_saving_never_leads_off_the_site(client, book, back):
    assert client.post("/save/", {"add": code_of("so-as-to"), "back": back}).url == "/saved/"


def test_a_shared_list_can_be_read_and_added_to_ones_own(client, book):
    press_save(client, "so-as-to")
    friend = Client()
    press_save(friend, "for-example")
    [button] = page_of(friend.get(share_link(client))).xpath("//header//button[@name='add']")
    friend.post("/save/", {"add": button.get("value")})
    assert headwords(friend.get("/saved/")) == ["for example, …", "so as to …"]


def test_a_shared_list_tells_a_stranger_nothing_private(client, admin_client, book):
    make_collection("Lab", [["We zapped the cells."]], ["we zapped …"], public=False)
    press_save(admin_client, "we-zapped")
    press_save(admin_client, "for-example")
    link = share_link(admin_client)
    assert headwords(client.get(link)) == ["for example, …"]
    exported = client.get("/export/csv/", {"list": link.split("/")[-2]})
    assert "zapped" not in link + body_of(client.get(link)) + body_of(exported)


def test_a_full_list_fits_in_a_cookie_and_refuses_more(client, book):
    full = "".join(code_of(str(number)) for number in range(MOST_SAVED))
    client.post("/save/", {"add": full})
    assert len(client.cookies["saved"].OutputString()) < 4096
    assert press_save(client, "so-as-to").status_code == 409
    assert client.cookies["saved"].value == full
