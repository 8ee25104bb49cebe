"""Pictures are well-formed, complete and legible."""

import random
from itertools import combinations
from xml.etree import ElementTree

import pytest

from greenroom.checking.pictures import draw_character, draw_chart
from greenroom.checking.pictures.layout import Box, Link, lay_out
from greenroom.loading import load_manager
from tests.random_characters import manager_of, random_character

SVG = "{http://www.w3.org/2000/svg}"


def texts(picture):
    return [element.text for element in ElementTree.fromstring(picture).iter(f"{SVG}text")]


def test_a_character_shows_its_topics_and_what_unlocks_its_secrets():
    manager = load_manager("witness")
    shown = texts(draw_character(manager))
    assert {topic.called for topic in manager.domain.topics.values()} <= set(shown)
    assert {"Secret topic", "good word", "interruption (piano)", "trust"} <= set(shown)


def test_every_state_and_event_of_every_chart_is_shown():
    for chart in load_manager("witness").charts:
        events = {transition.event for row in chart.table.values() for transition in row}
        assert events | set(chart.table) <= set(texts(draw_chart(chart)))


def test_an_authors_text_stays_text():
    name = '</text><script>"&\x01'
    picture = draw_character(manager_of({"name": name, "topics": {"a": {"called": "<b>&amp;"}}}))
    assert not list(ElementTree.fromstring(picture).iter(f"{SVG}script"))
    assert {'</text><script>"& ', "<b>&amp;"} <= set(texts(picture))


def test_random_characters_can_be_drawn():
    for seed in range(60):
        manager = manager_of(random_character(seed))
        shown = texts(draw_character(manager))
        secrets = {secret for fact in manager.domain.facts.values() for secret in fact.secrets}
        assert shown.count("Secret") + shown.count("Secret topic") == len(secrets)


@pytest.mark.parametrize("seed", range(10))
def test_boxes_never_overlap_and_links_join_them(seed):
    rng = random.Random(seed)
    boxes = [Box(rng.randint(20, 200), rng.randint(20, 90)) for _ in range(12)]
    links = [Link(*rng.sample(boxes, 2), Box(40, 20) if seed % 2 else None) for _ in range(20)]
    width, height = lay_out(boxes, links)
    for a, b in combinations(boxes + [link.label for link in links if link.label], 2):
        beside = a.x + a.width <= b.x or b.x + b.width <= a.x
        assert beside or abs(a.y - b.y) >= (a.height + b.height) / 2
    assert all(b.x + b.width <= width and b.y + b.height / 2 <= height for b in boxes)
    for link in links:
        for box, (x, y) in ((link.source, link.points[0]), (link.target, link.points[-1])):
            assert x in (box.x, box.x + box.width) and abs(y - box.y) < box.height / 2
