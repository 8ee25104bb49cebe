"""Made-up talks at a shop that hires things out, and ways to write down others."""

import random

from greenroom.corpus import Corpus, Dialogue, Turn

THINGS = ["canoe", "bicycle", "tent", "ladder", "camera", "trailer", "guitar", "telescope"]
NAMES = ["Amara", "Boris", "Chen", "Dalia", "Emeka", "Freya", "Goran", "Hana", "Ivo", "Jun"]
QUESTIONS = {
    "When do you close?": "We close at six every evening.",
    "Can I pay by card?": "Cards and cash are both fine.",
    "Is there a deposit?": "The deposit is twenty pounds.",
    "Where can I park?": "There is parking behind the church.",
}


def talks(*dialogues):
    """A corpus from lists of texts. The customer speaks first, and the clerk answers."""
    speakers = ("customer", "clerk")
    return Corpus(
        tuple(
            Dialogue(str(number), tuple(Turn(speakers[at % 2], text) for at, text in enumerate(d)))
            for number, d in enumerate(dialogues)
        )
    )


def offer(thing):
    return f"We have a good {thing} ready for hire."


def hire_shop(dialogues=30):
    draw, made = random.Random(0), []
    for number in range(dialogues):
        thing, name = THINGS[number % len(THINGS)], NAMES[number % len(NAMES)]
        texts = ["Hello.", "Good morning, what can I get you?"]
        texts += [f"I would like to hire a {thing}.", offer(thing)]
        for question in draw.sample(list(QUESTIONS), 2):
            texts += [question, QUESTIONS[question]]
        texts += ["I will take it.", "What is your name?"]
        texts += [f"My name is {name}.", f"Thank you, {name}, it is booked."]
        made.append([*texts, "Thanks, goodbye.", "Goodbye, enjoy your day."])
    return talks(*made)
