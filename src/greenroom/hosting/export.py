"""Stored conversations as a corpus, or as a table with a row for each thing said."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any

from greenroom.corpus import Dialogue, Turn, write_corpus
from greenroom.errors import GreenroomError, closest, suggest
from greenroom.store import Store, StoredConversation, StoredTurn, Version
from greenroom.text.spreadsheets import Cell, write_table

_ABOUT = ("participant", "character", "version", "link", "channel", "seed", "started", "ending")


def timestamp(seconds: float | None) -> str | None:
    return (
        None if seconds is None else datetime.fromtimestamp(seconds, UTC).isoformat("T", "seconds")
    )


def summary(conversation: StoredConversation) -> dict[str, Any]:
    """What an owner is told of a conversation."""
    names = ("id", "character", "version", "channel", "participant", "seed", "variables", "turns")
    return {name: getattr(conversation, name) for name in names} | {
        "started": timestamp(conversation.started),
        "ended": timestamp(conversation.ended),
        "ending": conversation.ending,
    }


def filters(
    store: Store,
    character: str | None = None,
    participant: str | None = None,
    link: str | None = None,
) -> dict[str, str | None]:
    """Filters as people type them. A misspelt one is a mistake, and not an empty result."""
    if character is not None and character not in (known := store.versions.published()):
        character = Path(character).stem
        if character not in known:
            raise GreenroomError(
                f"No character is called '{character}'. {suggest(character, known)}"
            )
    if participant is not None and not store.conversations.count(participant=participant):
        others = filter(None, store.conversations.counts("participant"))
        fix = f" Did you mean '{meant}'?" if (meant := closest(participant, others)) else ""
        raise GreenroomError(f"The participant '{participant}' has no conversations.{fix}")
    if link is not None:
        links = store.links.all()
        meant_links = [each.id for each in links if each.id in link or each.label == link]
        if len(meant_links) > 1:
            raise GreenroomError(f"Several links are called '{link}'. Give the address of one.")
        if not meant_links:
            fix = suggest(link, {each.label for each in links if each.label})
            raise GreenroomError(f"There is no link '{link}'. {fix}")
        link = meant_links[0]
    return {"character": character, "participant": participant, "link": link}


def dialogues(
    store: Store, newest: int | None = None, /, **chosen: str | None
) -> Iterator[Dialogue]:
    """The conversations in which something was said, oldest first."""
    version = cache(store.versions.get)
    # Exports are passed around, and a link's id is an invitation. Its label is not.
    labels = {link.id: link.label or link.id[:8] for link in store.links.all()}
    for conversation, turns in store.conversations.with_turns(newest, **chosen):
        if turns and (cast := version(conversation.version)):
            meta = summary(conversation) | {"link": labels.get(conversation.link or "")}
            del meta["id"], meta["turns"]
            meta["roles"] = {"player": cast.player, "character": cast.name}
            yield Dialogue(conversation.id, tuple(_spoken(conversation, turns, cast)), meta)


def write(found: Iterable[Dialogue], path: Path) -> None:
    """Write .jsonl, .csv, .tsv or .xlsx. `read_corpus` reads them all."""
    if path.suffix.lower() not in (".csv", ".tsv", ".xlsx"):
        write_corpus(found, path)
        return
    found = list(found)
    variables = sorted({name for dialogue in found for name in dialogue.meta["variables"]})
    header = ["dialogue", "speaker", "text", "act", "time", "ratings", "confidence", "reasons"]
    header += [*_ABOUT, *(f"variable_{name}" for name in variables)]
    write_table(path, header, (row for each in found for row in _rows(each, variables)))


def _spoken(
    conversation: StoredConversation, turns: Sequence[StoredTurn], cast: Version
) -> Iterator[Turn]:
    def since(moment: float) -> float:
        return round(max(moment - conversation.started, 0), 3)

    for turn in turns:
        if turn.said is not None:
            meta: dict[str, Any] = {"acts": turn.heard, "confidence": turn.confidence}
            meta["ranked"] = [list(pair) for pair in turn.ranked]
            if turn.alternatives:
                meta["alternatives"] = turn.alternatives
            if turn.quality is not None:
                meta["quality"] = turn.quality
            act = " ".join(turn.heard) or None
            yield Turn(cast.player, turn.said, act, since(turn.received), meta=meta)
        if turn.reply is not None:
            meta = {"acts": turn.acts, "reasons": turn.reasons}
            act = " ".join(turn.acts) or None
            yield Turn(cast.name, turn.reply, act, since(turn.answered), meta=meta)


def _rows(dialogue: Dialogue, variables: Sequence[str]) -> Iterator[list[Cell]]:
    about = [dialogue.meta[name] for name in _ABOUT]
    about += [dialogue.meta["variables"].get(name) for name in variables]
    for turn in dialogue.turns:
        why = [turn.meta.get("confidence"), " | ".join(turn.meta.get("reasons", ())) or None]
        yield [dialogue.id, turn.speaker, turn.text, turn.act, turn.time, None, *why, *about]
