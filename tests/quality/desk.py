"""Made-up dialogues with a ticket desk, whose quality falls when the desk does not understand."""

import random

from greenroom.corpus import Dialogue, Turn

QUESTIONS = {
    "time": ("When does the ferry leave?", "It leaves at nine."),
    "price": ("How much is a ticket?", "A ticket is twelve euros."),
    "place": ("Which pier do I go to?", "Go to the north pier."),
    "dogs": ("Can I bring my dog along?", "Dogs travel free."),
}
LOST = "Sorry, I did not understand that."


def talk(*texts, id="1", **meta):
    """A dialogue in which the user and the system take turns. A turn can be (text, act)."""
    turns = (
        Turn(("user", "system")[at % 2], *(text if isinstance(text, tuple) else (text,)))
        for at, text in enumerate(texts)
    )
    return Dialogue(id, tuple(turns), meta)


def desk(count=60, seed=0, rated="system"):
    chance, dialogues = random.Random(seed), []
    for number in range(count):
        version = chance.choice(["old", "new"])
        turns, level, failures = [], 5, 0
        for _ in range(chance.randint(4, 7)):
            topic = chance.choice(list(QUESTIONS))
            question, answer = QUESTIONS[topic]
            risk = (0.5 if version == "old" else 0.1) + 0.4 * (topic == "dogs")
            failed = chance.random() < risk
            before, level = level, max(1, level - 2) if failed else min(5, level + 1)
            failures += failed
            given = level if rated == "system" else before
            ratings = {rated: (given, given, min(5, max(1, given + chance.choice([-1, 0, 1]))))}
            said = (LOST, "request-repair") if failed else (answer, f"assert:{topic}")
            turns.append(Turn("user", question, f"whq:{topic}", ratings=ratings.get("user", ())))
            turns.append(Turn("system", *said, ratings=ratings.get("system", ())))
        meta = {"satisfaction": max(1, 5 - failures), "completed": int(failures < 2)}
        dialogues.append(Dialogue(f"{seed}-{number}", tuple(turns), meta | {"system": version}))
    return dialogues


def unlabelled(dialogue):
    turns = (Turn(turn.speaker, turn.text, turn.act, turn.time) for turn in dialogue.turns)
    return Dialogue(dialogue.id, tuple(turns))
