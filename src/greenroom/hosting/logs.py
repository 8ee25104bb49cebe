"""Conversations that were logged elsewhere, played against a character and stored as its own."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from greenroom.corpus import Corpus, Dialogue
from greenroom.errors import GreenroomError
from greenroom.hosting import turns
from greenroom.hosting.host import MAX_TURNS, Host
from greenroom.hosting.library import Edition, character_id
from greenroom.quality.sides import USERS
from greenroom.store import Change

CHANNEL = "import"
_BATCH = 50


class Imported(NamedTuple):
    character: str
    conversations: int
    skipped: int
    """Dialogues that were imported before, or in which the player says nothing."""
    turns: int
    understood: int


def import_logs(
    host: Host,
    name: str,
    corpus: Corpus,
    role: str | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Imported:
    """Store the player's turns with the replies of the published version of the character.

    A character that the store does not have is published first. Each dialogue is stored whole and
    only once, so an import that was interrupted can be run again.
    """
    role, id = _player(corpus, role), character_id(name)
    if host.store.versions.current(id) is None:
        host.library.publish(name)
    edition, remaining = host.library.current(id), iter(corpus)
    done = stored = said = understood = 0
    while batch := list(islice(remaining, _BATCH)):
        changes = []
        for dialogue in batch:
            if change := _play(host, id, edition, dialogue, role, seed=done):
                changes.append(change)
            progress(done := done + 1, len(corpus))
        for change, kept in zip(changes, host.store.conversations.commit(changes), strict=True):
            if kept:
                stored, said = stored + 1, said + len(change.turns)
                understood += sum(turn.understood for turn in change.turns)
    return Imported(id, stored, done - stored, said, understood)


def _player(corpus: Corpus, role: str | None) -> str:
    if role is not None:
        return corpus.find_role(role)
    speakers = corpus.speakers()
    casts = [cast for each in corpus if isinstance(cast := each.meta.get("roles"), dict)]
    named = {str(cast.get("player")) for cast in casts} & speakers.keys()
    likely = named or {speaker for speaker in speakers if speaker.casefold() in USERS}
    if len(likely) != 1:
        listed = ", ".join(speaker for speaker, _ in speakers.most_common(10))
        raise GreenroomError(f"Name the player with --role. The speakers are {listed}.")
    return likely.pop()


def _play(
    host: Host, id: str, edition: Edition, dialogue: Dialogue, role: str, seed: int
) -> Change | None:
    texts = [turn.text for turn in dialogue.turns if turn.speaker == role and turn.text.strip()]
    handle = host.veil.digest(CHANNEL, id, dialogue.id, *texts)
    if not texts or host.store.conversations.find("handle", handle)[0]:
        return None
    participant = dialogue.meta.get("participant")
    conversation = turns.begin(
        edition,
        seed=seed,
        variables={},
        character=id,
        channel=CHANNEL,
        handle=handle,
        participant=str(participant) if participant else None,
        max_turns=MAX_TURNS,
    )
    spoken = []
    for text in texts:
        said = turns.receive(text[: turns.MAX_CHARACTERS])
        conversation, turn = turns.advance(host.director, edition, conversation, said)
        spoken.append(turn)
        if conversation.ending:
            return Change(conversation, spoken)
    return Change(replace(conversation, ended=spoken[-1].answered, ending="player"), spoken)
