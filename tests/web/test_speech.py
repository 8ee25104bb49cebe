"""Spoken words go into the page's microphone, and the character's answer comes out."""

import shutil
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from benchmarks.browser import chromium_program
from tests.conftest import needs


def test_a_spoken_question_is_answered_aloud(serve, browser, lock_keeper, tmp_path):
    pytest.importorskip("faster_whisper")
    needs(shutil.which("espeak-ng"), "espeak-ng")
    from tests.web.whisper import convert

    (model := tmp_path / "whisper").mkdir()
    server = serve(lock_keeper, "--speech", convert(model))
    spoken = tmp_path / "question.wav"
    subprocess.run(["espeak-ng", "-s", "130", "-w", spoken, "What is your name?"], check=True)
    flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    flags += [
        "--disable-background-networking",
        f"--use-file-for-fake-audio-capture={spoken}%noloop",
    ]
    with browser.browser_type.launch(executable_path=chromium_program(), args=flags) as listening:
        page = listening.new_page()
        page.add_init_script("speechSynthesis.speak = (line) => (window.aloud = line.text)")
        page.goto(f"{server.url}/play/{server.link}")
        speak = page.get_by_role("button", name="Speak")
        speak.press("Enter")
        expect(speak).to_have_attribute("aria-pressed", "true")
        page.wait_for_timeout(3000)
        speak.press("Enter")
        expect(page.get_by_role("log")).to_contain_text("I am Ines Valk.", timeout=60_000)
        assert page.evaluate("window.aloud") == "I am Ines Valk."
    (stored,) = server.owner("GET", "/conversations").json()
    noise = httpx.post(f"{server.url}/api/conversations/{stored['id']}/speech", content=b"noise")
    assert noise.status_code == 422
