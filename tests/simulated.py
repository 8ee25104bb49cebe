"""Simulated students and raters, who use a real server over HTTP."""

import html
import re
from uuid import uuid4

import httpx


def interview(server, link, name, questions, *, finish=True):
    """Hold one conversation through a link, and return its id."""
    with httpx.Client(base_url=server.url, timeout=120) as client:
        start = {"link": link, "participant": name}
        id = client.post("/api/conversations", json=start).raise_for_status().json()["id"]
        for text in questions:
            client.post(f"/api/conversations/{id}/turns", json={"text": text}).raise_for_status()
        if finish:
            client.post(f"/api/conversations/{id}/finish").raise_for_status()
    return id


def rate(server, study, name, rating):
    """Go through a study. `rating` gets the words that stand above a scale on the page."""
    link = server.printed["studies"][study].rpartition("/")[2]
    with httpx.Client(base_url=server.url, timeout=120) as client:
        joined = client.post(
            f"/api/studies/{link}/participants",
            json={"consent": True, "participant": name},
            headers={"Idempotency-Key": uuid4().hex},
        ).raise_for_status()
        while api := re.search('data-api="(.*?)"', page := client.get(joined.json()["page"]).text):
            scales = re.findall('<legend>(.*?)</legend>.*?name="(.*?)"', page, re.S)
            given = {key: str(rating(html.unescape(words))) for words, key in scales}
            client.post(api[1], json={"given": given, "done": True}).raise_for_status()
