"""Rephrasing as `chat` and `serve` offer it."""

import json

import httpx

TALK = ["What was the cargo?", "Who opened the sluice?", "How much money do you owe?"]
OPTIONS = ("--rephrase", "--rephrase-seconds", "30")


def test_chat_sends_nothing_unless_asked_to(model, cli, lock_keeper):
    assert cli("chat", lock_keeper, stdin=TALK[0], env=model.env).stdout == "It carried gravel.\n"
    assert not model.requests


def test_chat_rephrases_and_explains(model, cli, lock_keeper):
    model.script = ["It was carrying gravel.", "Will you keep this quiet, John?"]
    done = cli(
        "chat", lock_keeper, *OPTIONS, "--json", "--why", stdin="\n".join(TALK), env=model.env
    )
    first, second, _ = map(json.loads, done.stdout.splitlines())
    assert (first["text"], second["text"]) == (
        "It was carrying gravel.",
        "Will you keep this quiet?",
    )
    assert "added the name 'John'" in second["reasons"][-1]
    assert "Character: It was carrying gravel." in model.requests[1]
    assert not any(word in str(model.requests) for word in ("nephew", "thousand"))


def test_serve_rephrases_and_stores_no_key(model, serve, lock_keeper, monkeypatch, tmp_path):
    for name, value in model.env.items():
        monkeypatch.setenv(name, value)
    model.script = ["It was carrying gravel."]
    server = serve(lock_keeper, *OPTIONS)
    key = {"authorization": f"Bearer {server.printed['token']}"}
    request = {"model": "lock-keeper", "messages": [{"role": "user", "content": TALK[0]}]}
    reply = httpx.post(
        f"{server.url}/v1/chat/completions", json=request, headers=key, timeout=60
    ).json()
    assert reply["choices"][0]["message"]["content"] == "It was carrying gravel."
    written = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"Rephrased by tiny" in written and model.endpoint.key.encode() not in written
