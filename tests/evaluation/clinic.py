"""Made-up consultations in which the right reply is known."""

import random

from greenroom.corpus import Corpus, Dialogue, Turn

PARTS = ["knee", "wrist", "ankle", "elbow", "shoulder", "neck", "hip", "thumb", "heel", "jaw",
         "spine", "shin"]  # fmt: skip


def dialogue(name, *texts):
    """The patient speaks first."""
    speakers = ("patient", "nurse")
    return Dialogue(str(name), tuple(Turn(speakers[at % 2], text) for at, text in enumerate(texts)))


def answer(part):
    return f"Let me examine that {part}."


def clinic(dialogues=12, exchanges=6):
    """The patient names parts in no particular order, and the nurse answers each."""
    draw, made = random.Random(0), []
    for number in range(dialogues):
        parts = draw.sample(PARTS, exchanges)
        made.append(
            dialogue(f"d{number}", *(t for p in parts for t in (f"My {p} hurts.", answer(p))))
        )
    return Corpus(tuple(made))


def vote_rows(corpus, dialogues=3):
    """Three wizards choose the real reply. One also chooses to wait, and one to ask."""
    for one in corpus[:dialogues]:
        for number in range(2, len(one.turns) + 1, 2):
            for wizard in "abc":
                yield one.id, number, wizard, one.turns[number - 1].text
            yield one.id, number, "a", "Please wait here."
            yield one.id, number, "b", "Where exactly?"


def rating_rows(corpus, dialogues=3):
    """Two judges rate everything that could be said at 2, and 1 more for each vote."""
    for one in corpus[:dialogues]:
        for number in range(2, len(one.turns) + 1, 2):
            ratings = dict.fromkeys(map(answer, PARTS), 2) | {one.turns[number - 1].text: 5}
            ratings |= {"Please wait here.": 3, "Where exactly?": 3}
            for reply, rating in ratings.items():
                yield from ((one.id, number, judge, reply, rating) for judge in "xy")
