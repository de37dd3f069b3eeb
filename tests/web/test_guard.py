import pytest


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "127.0.0.1.other.example"},
        {"Host": "other.example@127.0.0.1"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"},
    ],
    ids=str,
)
def test_other_sites_are_refused(server, headers):
    assert server.post("sort", headers=headers, teams="2").status_code == 403
    assert server.client.get("/", headers=headers).status_code == 403


def test_its_own_page_and_a_link_to_it_are_not(server):
    localhost_headers = {
        "Host": f"localhost:{server.port}",
        "Origin": f"http://localhost:{server.port}",
    }
    assert server.url.startswith("http://127.0.0.1:")
    assert server.post("sort", headers=localhost_headers, teams="2").status_code == 200
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    page = server.client.get("/", headers=link)
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert (page.status_code, page.headers["cache-control"]) == (200, "no-store")


def test_behind_a_proxy_it_answers_to_its_public_name(start):
    server = start("--public-name", "https://Teams.example.org/", "--workers", 1)

    def status(**headers):
        return server.client.get("/", headers=headers).status_code

    assert status(Origin="https://teams.example.org") == 200
    assert status(Origin="https://teams.example.org", Host="teams.example.org") == 200
    assert status(Origin="https://other.example", Host="teams.example.org") == 403
    assert status(Host="other.example") == 403
