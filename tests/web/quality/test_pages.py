import json

import httpx
import pytest

from greenroom import quality
from greenroom.cli import app
from greenroom.directing import Direction
from tests.quality.desk import desk

GOOD = ["When did it sink?", "What was it carrying?"]
BAD = ["How old is the skipper?", "zzkq <b>vrrp</b>", "blorf gnak", "qqq xxj"]


def hold(client, texts):
    id = client.begin(link=client.link())
    for text in texts:
        client.say(id, text).raise_for_status()
    return id


def test_only_the_owner_sees_it(client):
    assert client.get("/owner/quality").status_code == 401
    assert "No conversations" in client.owner.get("/owner/quality").text


def test_the_worst_comes_first(client, tmp_path, capsys):
    good, bad = hold(client, GOOD), hold(client, BAD)
    page = client.owner.get("/owner/quality?character=lock-keeper").text
    assert page.index(f"{bad}#turn-3") < page.index(good)
    assert "visible trouble" in page
    assert "zzkq &lt;b&gt;" in page
    assert "on the topic “skipper”" in client.owner.get("/owner/quality/report").text
    assert good not in client.owner.get("/owner/quality?newest=1").text
    app(
        ["quality", "report", str(tmp_path / "greenroom.db"), "--json"],
        result_action="return_value",
    )
    assert [each["id"] for each in json.loads(capsys.readouterr().out)["worst"]] == [bad, good]


@pytest.mark.parametrize(("path", "status"), [("?newest=0", 422), ("/conversations/none", 404)])
def test_a_wrong_address(client, path, status):
    assert client.owner.get(f"/owner/quality{path}").status_code == status


def test_a_model_explains_each_turn(connect, tmp_path):
    quality.save(quality.train(desk(25)), tmp_path / "model")
    client = connect(direction=Direction(quality=tmp_path / "model"))
    bad = hold(client, BAD)
    assert "Start a rating study" not in client.owner.get("/owner/quality").text
    assert "(−" in client.owner.get(f"/owner/quality/conversations/{bad}").text


def test_in_a_browser(serve, visit, accessible, lock_keeper):
    server = serve(lock_keeper)
    with httpx.Client(base_url=f"{server.url}/api/conversations") as player:
        id = player.post(f"{server.url}/api/conversations", json={"link": server.link}).json()["id"]
        for text in BAD:
            player.post(f"/{id}/turns", json={"text": text}).raise_for_status()
    page = visit(server.printed["login"])
    page.get_by_role("link", name="Quality").click()
    accessible(page)
    page.get_by_role("link", name="Inspector with Ines Valk").click()
    assert "not understood" in page.locator(":target").inner_text()
    accessible(page)
    page.go_back()
    page.get_by_role("button", name="Start a rating study").click()
    page.get_by_role("heading", name="Rate these conversations").wait_for()
