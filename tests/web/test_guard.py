"""Safe by default."""

import re

import pytest

RASA = {"url": "/webhooks/rest/webhook", "json": {"sender": "s", "message": "Hello"}}
OPENAI = {"url": "/v1/chat/completions", "json": {"messages": [{"role": "user", "content": "Hi"}]}}
START = {"url": "/api/conversations", "json": {}}


def test_every_route_of_the_owner_needs_the_login(client):
    paths = client.get("/openapi.json").json()["paths"]
    routes = [(method, path) for path in paths if "owner" in path for method in paths[path]]
    routes += [("get", path) for path in ("/owner", "/owner/conversations", "/owner/studio")]
    assert len(routes) > 12
    for method, path in routes:
        assert client.request(method, re.sub(r"{\w+}", "x", path)).status_code == 401, path


def test_the_login_link_sets_a_cookie_and_leads_only_inward(client):
    assert client.get("/login?token=wrong").status_code == 401
    login = f"/login?token={client.site.owner_token}&next=//elsewhere.example"
    answer = client.get(login, follow_redirects=False)
    assert answer.headers["location"] == "/owner" and "HttpOnly" in answer.headers["set-cookie"]
    assert client.get("/owner").status_code == 200
    assert client.post("/owner/logout", headers={"Origin": "https://a.example"}).status_code == 403


@pytest.mark.parametrize("call", [RASA, OPENAI, START], ids=["rasa", "openai", "rest"])
@pytest.mark.parametrize(
    ("settings", "headers"),
    [
        ({"host": "0.0.0.0", "peer": "192.0.2.7"}, {}),
        ({"host": "0.0.0.0"}, {}),
        ({"public_url": "https://talk.example"}, {}),
        ({}, {"X-Forwarded-For": "192.0.2.7"}),
        ({}, {"Forwarded": "for=192.0.2.7"}),
    ],
)
def test_a_key_is_needed_beyond_plain_loopback(connect, call, settings, headers):
    client = connect(**settings)
    assert client.post(**call, headers=headers).status_code == 401
    key = {"Authorization": f"Bearer {client.site.api_key}"}
    assert client.post(**call, headers=headers | key).is_success
    assert client.get("/owner/api/links", headers=key).status_code == 401


def test_other_sites_and_names_are_kept_out(connect):
    client = connect(allowed_origins=["https://game.example"])
    assert client.post(**RASA).is_success
    assert client.post(**RASA, headers={"Host": "rebound.example"}).status_code == 400
    assert client.post(**RASA, headers={"Origin": "https://other.example"}).status_code == 403
    game = {"Origin": "https://game.example"}
    answer = client.post("/api/conversations", json={"link": client.link()}, headers=game)
    assert answer.headers["access-control-allow-origin"] == game["Origin"]


def test_sizes(client):
    id = client.begin()
    assert client.say(id, "a" * 2001).status_code == 413
    chunks = (b" " * 2**18 for _ in range(5))
    assert client.post(f"/api/conversations/{id}/turns", content=chunks).status_code == 413
    assert client.say(id, "a" * 2000).json()["number"] == 1


def test_a_flood_is_slowed(connect):
    client = connect(host="0.0.0.0", peer="192.0.2.7", rate=1)
    answers = [client.get("/health") for _ in range(40)]
    assert answers[9].is_success and answers[-1].status_code == 429
    assert answers[-1].headers["retry-after"] == "1"


def test_a_class_behind_one_address_meets_no_limit(connect):
    client = connect(host="0.0.0.0", peer="192.0.2.7")
    link = client.link()
    assert all(client.say(client.begin(link=link), "Hello").is_success for _ in range(120))


@pytest.mark.parametrize(
    "body", [b"", b"{", b"[]", b'{"text": 5}', b'{"text": "\\ud800"}', b"\xff", b"[" * 5000]
)
def test_a_malformed_turn_is_the_clients_fault(client, body):
    answer = client.post(f"/api/conversations/{client.begin()}/turns", content=body)
    assert answer.status_code == 422 and answer.json()["error"]["message"]
