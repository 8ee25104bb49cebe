"""Tasks about the next reply in a fixed context (Gandhe 2014, section 4.7.2).

Wizards choose every fitting reply from those of the other dialogues (Figure 4.21). Judges rate
the systems' replies side by side (Figure 4.24). No model learns the dialogue that it answers.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256

import numpy as np

from greenroom.character import Character
from greenroom.corpus import Corpus, Dialogue, Turn
from greenroom.evaluation.judgements import Place, Votes, Wording, read_votes
from greenroom.evaluation.ranking import reply_turns
from greenroom.evaluation.replacement import replace_turns
from greenroom.evaluation.wizards import vote_measures, wizard_baselines
from greenroom.selection import Selector, TrainedCharacter
from greenroom.studies.finder import Finder
from greenroom.studies.materials import Materials
from greenroom.studies.plan import ORIGINAL, Ask, Screen, Task
from greenroom.studies.tasks.transcripts import named_systems, parallel

RANKED = 200
Context = tuple[Dialogue, int]
Replies = dict[Place, str]


def selection(materials: Materials) -> Task:
    corpus = materials.corpus()
    role = materials.role(corpus)
    contexts = _contexts(materials, corpus, role)
    homes: dict[str, set[str]] = defaultdict(set)
    for dialogue in corpus:
        for turn in dialogue.turns:
            if turn.speaker == role and turn.text.strip():
                homes[turn.text].add(dialogue.id)
    # In the order of the corpus, a gap in the list would show where the real replies had been.
    pool = sorted(homes, key=lambda text: (text.casefold(), text))
    with materials.blaming("corpus"):
        Finder(pool, materials.progress)
    places = {text: place for place, text in enumerate(pool)}
    dialogues, sources = _sources(contexts)
    rankings: dict[Place, tuple[int, ...]] = {}
    model = materials.entry.model
    for ids, selector in materials.held_out("model", corpus, role, model, list(sources)):
        for dialogue, at in (context for context in contexts if context[0].id in ids):
            best = np.argsort(-selector.score_replies(dialogue.turns[:at]), kind="stable")[:RANKED]
            texts = (selector.replies[reply] for reply in best)
            rankings[dialogue.id, at] = tuple(places[text] for text in texts if text in places)
    barred: dict[str, list[int]] = {id: [] for id in sources}
    for text, (home, *others) in homes.items():
        if not others and home in barred:
            barred[home].append(places[text])
    units = [
        [Screen("", sources[each.id], tuple(range(at)), ranking=rankings[each.id, at])]
        for each, at in contexts
    ]
    advice = (
        "Read the conversation so far, and choose every reply that would fit next: at least one, "
        "and five to ten if you can find them."
    )
    roles = [role] * len(dialogues)
    return materials.task(
        units, [], advice, dialogues=dialogues, roles=roles, pool=pool, barred=barred
    )


def side_by_side(materials: Materials) -> Task:
    entry, corpus = materials.entry, materials.corpus()
    role = materials.role(corpus)
    systems = named_systems(materials, "character", "corpus", "model")
    votes: Votes = {}
    if entry.votes:
        with materials.blaming("votes"):
            votes = read_votes(materials.path("votes", entry.votes), corpus, role)
    contexts = _contexts(materials, corpus, role, votes)
    dialogues, sources = _sources(contexts)
    replies: dict[str, Replies] = defaultdict(dict)
    for name, system in systems.items():
        if system.corpus:
            copies = parallel(materials, name, system.corpus, dialogues)
            replies[name] = _said([(copies[sources[each.id]], at) for each, at in contexts])
        elif system.model:
            key = ("systems", name, "model")
            for ids, selector in materials.held_out(key, corpus, role, system.model, list(sources)):
                own = [context for context in contexts if context[0].id in ids]
                replies[name] |= _selected(selector, own, role, materials.seed)
        else:
            replies[name] = _answered(materials.character(name), contexts, role, materials.seed)
    if entry.original:
        replies[ORIGINAL] = _said(contexts)
    draw = materials.draw()
    for place, ballots in votes.items():
        for name, choices in wizard_baselines(ballots).items():
            replies[name][place] = draw.choice(choices).text
    questions, units = materials.questions("appropriateness"), []
    for dialogue, at in contexts:
        place, asks = (dialogue.id, at), []
        givers: dict[Wording, list[str]] = defaultdict(list)
        for name, given in replies.items():
            givers[Wording.of(given[place])].append(name)
        for reply, names in givers.items():
            measures = vote_measures(reply, votes[place]) if votes else {}
            mark = sha256(reply.text.encode(errors="replace")).hexdigest()[:12]
            asks += [
                Ask(f"{each.name}@{mark}", each.name, at, reply.text, tuple(names), measures)
                for each in questions
            ]
        units.append([Screen("", sources[dialogue.id], tuple(range(at)), tuple(asks))])
    advice = "Read the conversation so far, and rate each reply that might come next."
    roles = [role] * len(dialogues)
    return materials.task(units, questions, advice, dialogues=dialogues, roles=roles)


def _contexts(
    materials: Materials, corpus: Corpus, role: str, votes: Votes | None = None
) -> list[Context]:
    """With votes, only the places that have some."""
    found = [(each, at) for each in materials.chosen(corpus) for at in reply_turns(each, role)]
    found = [(each, at) for each, at in found if not votes or (each.id, at) in votes]
    return materials.sample(found, f"replies by {role}")


def _sources(contexts: Sequence[Context]) -> tuple[list[Dialogue], dict[str, int]]:
    by_id = {dialogue.id: dialogue for dialogue, _ in contexts}
    return list(by_id.values()), {id: place for place, id in enumerate(by_id)}


def _said(contexts: Sequence[Context]) -> Replies:
    return {(dialogue.id, at): dialogue.turns[at].text for dialogue, at in contexts}


def _selected(selector: Selector, contexts: Sequence[Context], role: str, seed: int) -> Replies:
    """The best reply in each context, with ties broken at random."""
    draw, found = np.random.default_rng(seed), {}
    for dialogue, at in contexts:
        context = [
            Turn(selector.role if turn.speaker == role else "", turn.text)
            for turn in dialogue.turns[:at]
        ]
        scores = selector.score_replies(context)
        best = int(draw.choice(np.flatnonzero(scores == scores.max())))
        found[dialogue.id, at] = selector.replies[best]
    return found


def _answered(character: Character, contexts: Sequence[Context], role: str, seed: int) -> Replies:
    """An authored character cannot be handed a history, so it hears the other side's turns."""
    if isinstance(character, TrainedCharacter):
        return _selected(character.selector, contexts, role, seed)
    dialogues, sources = _sources(contexts)
    replaced = replace_turns(Corpus(tuple(dialogues)), role, character, seed=seed)
    return _said([(replaced[sources[dialogue.id]], at) for dialogue, at in contexts])
