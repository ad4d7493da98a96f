import logging

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.http import HttpResponse, JsonResponse
from django.urls import path

from phrasebook import urls
from phrasebook.logs import DiscreetFormatter
from phrasebook.models import Collection
from phrasebook.throttle import client_address, throttled

pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]
MEGABYTE = 2**20
CAMPUS, ELSEWHERE = "192.0.2.1", "192.0.2.2"


def receive(request):
    spooled = [hasattr(file, "temporary_file_path") for file in request.FILES.values()]
    return JsonResponse({"words": len(request.POST.get("draft", "").split()), "spooled": spooled})


def fail(request, token):
    raise KeyError(request.POST["draft"])


urlpatterns = [
    path("receive/", receive),
    path("admin/receive/", receive),
    path("fail/<token>/", fail),
    path("api/rare", throttled("rare", 2, 60)(lambda request: HttpResponse())),
    *urls.urlpatterns,
]


def upload(client, url, size):
    return client.post(url, {"file": SimpleUploadedFile("paper.pdf", bytes(size))})


def sign_in(client, address, name="admin", password="wrong"):
    form = {"username": name, "password": password}
    return client.post("/admin/login/", form, REMOTE_ADDR=address).status_code


@pytest.mark.parametrize("url", ["/", "/admin/login/", "/missing/", "/static/admin/css/base.css"])
def test_policy_allows_nothing_inline_and_no_third_party(client, url):
    policy = client.get(url)["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy and "*" not in policy


def test_unknown_host_is_refused(client):
    assert client.get("/", headers={"host": "other.example.org"}).status_code == 400


def test_longest_draft_fits(client):
    draft = "\\emph{特徴}—word " * 20_000
    assert client.post("/receive/", {"draft": draft}).json()["words"] == 20_000


def test_what_a_visitor_may_send_is_never_spooled_to_disk(client, settings):
    response = upload(client, "/receive/", settings.LARGEST_BODY - 1000)
    assert response.json()["spooled"] == [False]


@pytest.mark.parametrize("url", ["/receive/", "/admin/receive/"])
def test_visitor_cannot_send_a_large_body(client, url):
    response = upload(client, url, 5 * MEGABYTE)
    assert response.status_code == 413 and "4 MB" in response.text


def test_superuser_can_upload_large_files_in_the_admin_only(admin_client):
    assert upload(admin_client, "/admin/receive/", 5 * MEGABYTE).status_code == 200
    assert upload(admin_client, "/receive/", 5 * MEGABYTE).status_code == 413


def test_curator_may_send_less_than_a_superuser(client, settings):
    settings.LARGEST_IMPORT = 6 * MEGABYTE
    client.force_login(User.objects.create(username="curator", is_staff=True))
    assert upload(client, "/admin/receive/", 5 * MEGABYTE).status_code == 200
    assert upload(client, "/admin/receive/", 7 * MEGABYTE).status_code == 413


def test_rate_is_limited_for_each_address_but_this_machine(client, settings):
    settings.REQUESTS_PER_MINUTE = 2

    def third(address):
        return [client.get("/receive/", REMOTE_ADDR=address) for _ in range(3)][-1].status_code

    assert third(CAMPUS) == 429
    assert client.get("/receive/", REMOTE_ADDR=ELSEWHERE).status_code == 200
    assert third("127.0.0.1") == third("::1") == 200


def test_throttled_api_view_says_in_json_when_to_return(client):
    *allowed, refused = [client.get("/api/rare") for _ in range(3)]
    assert [response.status_code for response in allowed] == [200, 200]
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert "Too many" in refused.json()["error"]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "expected"),
    [
        (0, CAMPUS, "10.0.0.1"),
        (1, CAMPUS, CAMPUS),
        (1, f"127.0.0.1, {CAMPUS}", CAMPUS),
        (2, f"127.0.0.1, {CAMPUS}, 10.0.0.2", CAMPUS),
        (1, "", "10.0.0.1"),
        (1, "2001:db8::1:2", "2001:db8::/64"),
        (1, f"::ffff:{CAMPUS}", CAMPUS),
    ],
)
def test_only_our_own_proxies_are_believed(rf, settings, proxies, forwarded, expected):
    settings.PROXIES = proxies
    request = rf.get("/", REMOTE_ADDR="10.0.0.1", headers={"x-forwarded-for": forwarded})
    assert client_address(request) == expected


def test_guessing_a_password_is_stopped_however_the_name_is_spelt(client, admin_user):
    assert {sign_in(client, CAMPUS) for _ in range(10)} == {200}
    assert sign_in(client, CAMPUS, " ａdmin", "password") == 429


def test_guesses_do_not_lock_out_other_people(client, admin_user):
    for _ in range(11):
        sign_in(client, CAMPUS)
    assert sign_in(client, CAMPUS, "classmate") == 200
    assert sign_in(client, ELSEWHERE, password="password") == 302


def test_log_shows_where_a_request_failed_but_no_token_or_draft(client, caplog):
    client.raise_request_exception = False
    client.post("/fail/s3cret-token/", {"draft": "my unpublished finding"})
    (record,) = [each for each in caplog.records if each.levelno == logging.ERROR]
    line = DiscreetFormatter().format(record)
    assert "POST /fail/<token>/" in line and "in fail" in line and "KeyError" in line
    assert "s3cret" not in line and "unpublished" not in line


def test_every_log_goes_through_the_discreet_formatter():
    assert not logging.getLogger("django").handlers
    assert any(isinstance(each.formatter, DiscreetFormatter) for each in logging.root.handlers)


def test_health_is_ok(client):
    assert client.get("/health").json() == {"status": "ok"}


def test_health_fails_without_the_database(client, monkeypatch):
    def lose_connection():
        raise OperationalError

    monkeypatch.setattr(Collection.objects, "exists", lose_connection)
    assert client.get("/health").status_code == 503
