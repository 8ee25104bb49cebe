import json
from dataclasses import replace

import pytest

from greenroom.drafting.endpoint import KEY, EndpointError, find_endpoint, require_endpoint
from greenroom.errors import GreenroomError


def ask(endpoint):
    return endpoint.ask([("user", "Hello")], tokens=5)


def test_there_is_no_endpoint_unless_one_is_named(model):
    assert find_endpoint() is None
    with pytest.raises(GreenroomError, match="none is named"):
        require_endpoint()


@pytest.mark.parametrize("path", ["", "/v1", "/v1/", "/v1/chat/completions"])
def test_addresses_as_people_paste_them(model, monkeypatch, path):
    monkeypatch.setenv(KEY, "sk-very-secret")
    endpoint = find_endpoint(f"http://{model.endpoint.host}{path}", "tiny")
    model.script = ["<think>Well…</think> Hi\x1b."]
    assert ask(endpoint) == "Hi."
    assert model.seen == [("/v1/chat/completions", "Bearer sk-very-secret")]
    assert "secret" not in repr(endpoint) + model.requests[0]


@pytest.mark.parametrize("form", ["{}", "ftp://{}", "http://me:hunter2@{}"])
def test_a_bad_address_is_refused_without_being_echoed(model, form):
    with pytest.raises(GreenroomError) as caught:
        find_endpoint(form.format(model.endpoint.host), "tiny")
    assert "hunter2" not in str(caught.value) and not model.requests


def test_a_busy_server_is_asked_again(model):
    model.script = [(429, b""), (503, b""), "Hi."]
    assert ask(model.endpoint) == "Hi." and len(model.requests) == 3


def test_a_server_that_wants_the_newer_name_for_the_limit_gets_it(model):
    model.script = [(400, b"Use 'max_completion_tokens' instead."), "Hi."]
    assert ask(model.endpoint) == "Hi."
    assert json.loads(model.requests[1])["max_completion_tokens"] == 5


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        ((429, b""), "busy"),
        ((401, b"Wrong key sk-very-se***"), "refused the key"),
        ((500, b"Failed for sk-very-secret"), "answered 500"),
        ((307, b""), "answered 307"),
        ((200, b"<html>"), "chat completion"),
        ((200, b'{"choices": []}'), "chat completion"),
        ((200, b'{"choices": [{"message": {"content": null}}]}'), "chat completion"),
        ((200, b"[" * 100_000), "chat completion"),
        ((200, b" " * 3_000_000), "more than 2 MB"),
    ],
    ids=range(9),
)
def test_each_fault_is_one_message_without_the_key(model, answer, says):
    model.script = [answer]
    with pytest.raises(EndpointError, match=says) as caught:
        ask(model.endpoint)
    assert "sk-very" not in str(caught.value)
    assert {path for path, _ in model.seen} == {"/v1/chat/completions"}


def test_a_trickling_reply_is_cut_off(model):
    model.script = [(200, None)]
    with pytest.raises(EndpointError, match=r"did not answer within 0\.2 s"):
        ask(replace(model.endpoint, seconds=0.2))


def finished(reason, content, **fields):
    choice = {"message": {"content": content, **fields}, "finish_reason": reason}
    return 200, json.dumps({"choices": [choice]}).encode()


def test_neither_thoughts_nor_a_line_that_was_cut_off_are_passed_on(model):
    model.script = [finished("length", "- One.\n- I did not"), "Say hi.</think>\nHi."]
    assert [ask(model.endpoint), ask(model.endpoint)] == ["- One.", "Hi."]


@pytest.mark.parametrize(
    ("answer", "says"),
    [
        (finished("length", "I took it, but only"), "ran out of room"),
        (finished("length", None), "ran out of room"),
        (finished("length", "<think>Well,\nnow"), "ran out of room"),
        (finished("content_filter", "I took"), "declined"),
        (finished("stop", None, refusal="No."), "declined"),
    ],
    ids=range(5),
)
def test_a_reply_that_stopped_early_is_explained(model, answer, says):
    model.script = [answer]
    with pytest.raises(EndpointError, match=says):
        ask(model.endpoint)
