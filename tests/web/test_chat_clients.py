"""The shapes that OpenAI's and Rasa's own clients expect."""

import json

import pytest
from openai.types import ErrorObject
from openai.types.chat import ChatCompletion, ChatCompletionChunk

CHAT, WEBHOOK = "/v1/chat/completions", "/webhooks/rest/webhook"
HELLO = {"model": "any", "messages": [{"role": "user", "content": "Hello"}]}


def test_a_completion_and_its_chunks(client):
    whole = client.post(CHAT, json=HELLO | {"n": 1, "safety_identifier": "ana"}).json()
    message = ChatCompletion.model_validate(whole).choices[0].message
    assert message.model_fields_set == {"role", "content", "refusal"}
    assert client.site.store.conversations.count(participant="ana") == 1
    options = {"stream": True, "stream_options": {"include_usage": True}}
    *events, done = client.post(CHAT, json=HELLO | options).text.strip().split("\n\n")
    chunks = [json.loads(event.removeprefix("data: ")) for event in events]
    assert len({ChatCompletionChunk.model_validate(chunk).id for chunk in chunks}) == 1
    assert [chunk["usage"] for chunk in chunks] == [None] * (len(chunks) - 1) + [whole["usage"]]
    assert done == "data: [DONE]"


@pytest.mark.parametrize(
    ("change", "says"),
    [({"n": 3}, "n: "), ({"messages": [{"role": "user", "content": "a" * 3000}]}, "too long")],
)
def test_a_bad_request_is_refused_as_openai_does(client, change, says):
    response = client.post(CHAT, json=HELLO | change)
    error = ErrorObject.model_validate(response.json()["error"])
    assert (response.status_code, error.type) == (400, "invalid_request_error")
    assert says in error.message and not client.site.store.conversations.count()


def test_a_rasa_stream_is_lines_of_json_and_a_null_sender_is_the_default(client):
    response = client.post(f"{WEBHOOK}?stream=True", json={"sender": None, "message": "Hello"})
    assert response.headers["content-type"].startswith("text/event-stream")
    [message] = map(json.loads, response.text.splitlines())
    assert message["recipient_id"] == "default" and message["text"]


def test_a_new_rasa_session_is_a_new_conversation(client):
    said = ["/session_start", "Hello", "/session_start", "Hello"]
    assert [len(client.post(WEBHOOK, json={"message": m}).json()) for m in said] == [0, 1, 0, 1]
    assert [each.turns for each in client.site.store.conversations.select()] == [1, 1]


@pytest.mark.parametrize(
    "path", ["/webhooks/rest", "/webhooks/rest/", "/characters/lock-keeper/webhooks/rest/"]
)
def test_the_rasa_channel_says_that_it_is_up(client, path):
    assert client.get(path).json() == {"status": "ok"}
