import os
import socket

import httpx
import psutil
import pytest

from tests.processes import manage, serving


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("serve") / "data"


def test_first_start_prints_a_sign_in_link_that_works(data):
    with serving(data) as server:
        link = server.stdout.readline().split()[-1]
        assert httpx.get(link, timeout=60, follow_redirects=True).status_code == 200
        assert httpx.get(f"{server.url}/static/admin/css/base.css").status_code == 200


@pytest.mark.skipif(os.name == "nt", reason="Windows has no gentle signal to send")
def test_stops_cleanly(data):
    with serving(data) as server:
        server.terminate()
        assert server.wait(60) == 0


def test_workers_do_not_outlive_a_killed_server(data):
    with serving(data) as server:
        assert psutil.Process(server.pid).children()
        server.kill()
        server.communicate(timeout=60)  # The pipe closes when its last holder ends.
        with pytest.raises(httpx.ConnectError):
            httpx.get(server.url)


def test_port_in_use_is_one_line(data):
    with socket.create_server(("127.0.0.1", 0), reuse_port=os.name != "nt") as other:
        result = manage(data, "serve", "--port", other.getsockname()[1])
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1 and "is in use" in line


def test_impossible_port_is_one_line(data):
    (line,) = manage(data, "serve", "--port", 70000).stderr.splitlines()
    assert "--port" in line


def test_behind_a_proxy_only_https_is_served_but_for_health(data):
    with serving(data, PHRASEBOOK_URL="https://phrasebook.example.org") as server:
        host = {"Host": "phrasebook.example.org"}
        plain = httpx.get(f"{server.url}/admin/login/", headers=host)
        secure = httpx.get(plain.url, headers=host | {"X-Forwarded-Proto": "https"}, timeout=60)
        assert plain.headers["Location"] == "https://phrasebook.example.org/admin/login/"
        assert secure.status_code == 200 and "Secure" in secure.headers["Set-Cookie"]
        assert httpx.get(f"{server.url}/health").status_code == 200
