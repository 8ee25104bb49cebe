"""From a corpus to a selector."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from greenroom.corpus import Corpus
from greenroom.errors import GreenroomError
from greenroom.selection.concepts import Concepts, suggest_concepts
from greenroom.selection.history import History, Said
from greenroom.selection.models import MODELS, check_settings
from greenroom.selection.selector import Examples, Part, Progress, Selector, same_speaker


def train(
    corpus: Corpus,
    role: str,
    model: str = "default",
    *,
    seed: int = 0,
    progress: Progress | None = None,
    concepts: Mapping[str, Sequence[str]] | None = None,
    **settings: Any,
) -> Selector:
    """Train a model to speak as `role`. `MODELS` lists the models and their settings.

    `concepts` maps each key concept to the words that signal it. `progress` is called with the
    name of a stage, the steps done and the steps that the stage has.
    """
    settings = check_settings(model, settings)
    if concepts and not MODELS[model].takes_concepts:
        takers = ", ".join(name for name, other in MODELS.items() if other.takes_concepts)
        raise GreenroomError(f"The {model} model does not use key concepts. These do: {takers}.")
    corpus = Corpus(
        tuple(
            replace(dialogue, turns=tuple(turn for turn in dialogue.turns if turn.text.strip()))
            for dialogue in corpus
        )
    )
    role = corpus.find_role(role)
    speakers = [speaker for speaker, _ in corpus.speakers().most_common()]
    own = {speaker for speaker in speakers if same_speaker(speaker, role)}
    if not concepts and settings.get("suggested_concepts"):
        concepts = suggest_concepts(corpus, int(settings["suggested_concepts"]))

    texts = [turn.text for dialogue in corpus for turn in dialogue.turns if turn.speaker in own]
    places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    player = next((speaker for speaker in speakers if speaker not in own), "player")
    cues = Concepts.of(concepts or {})
    part = Part(model, role, player, seed % 2**64, settings, cues, tuple(places))
    histories, dialogues = [], []
    for number, dialogue in enumerate(corpus):
        history = History()
        for turn in dialogue.turns:
            if turn.speaker in own:
                histories.append(history)
                dialogues.append(number)
            history = part.hear(history, Said(turn.speaker in own, turn.text))
    replies = np.array([places[text] for text in texts], dtype=np.intp)
    report = progress or (lambda stage, done, total: None)
    examples = Examples(part, corpus, histories, replies, np.array(dialogues, np.intp), report)
    return MODELS[model].selector.fit(examples)
