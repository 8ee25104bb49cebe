"""What an edit has gained and lost: stored conversations, played again against today's file.

A wording that has become an example is understood by construction, so such turns are counted
apart. The other turns show what the edit does for words that nobody has reviewed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from greenroom.authored.character import AuthoredCharacter
from greenroom.errors import GreenroomError
from greenroom.hosting import turns
from greenroom.measures import Estimate, Resampler
from greenroom.reports import Block, Cell, Note, Percent, Report, Section, Table
from greenroom.store import StoredConversation, StoredTurn
from greenroom.studio.inbox import example_keys, wording_key
from greenroom.text.phrases import counted

KINDS = ("No longer understood", "Heard as something else", "Now understood")


@dataclass(frozen=True, slots=True)
class Share:
    """How many of some turns were understood."""

    label: str
    turns: int
    wordings: int
    before: float
    after: float
    gain: Estimate


@dataclass(slots=True)
class Difference:
    """A wording that is heard differently, with the replies of its first turn."""

    kind: str
    said: str
    before: str
    after: str
    times: int = 0


@dataclass(frozen=True, slots=True)
class Gain:
    conversations: int
    skipped: int
    """Conversations whose variables the character no longer has."""
    shares: list[Share]
    differences: list[Difference]


class _Outcome(NamedTuple):
    conversation: str
    wording: str
    before: bool
    after: bool


def measure_gain(
    character: AuthoredCharacter,
    stored: Iterable[tuple[StoredConversation, list[StoredTurn]]],
    progress: Callable[[int], None] = lambda done: None,
) -> Gain:
    outcomes: list[_Outcome] = []
    differences: dict[tuple[str, str], Difference] = {}
    skipped = 0
    for done, (conversation, logged) in enumerate(stored, 1):
        progress(done)
        said = [turn for turn in logged if turn.said is not None and turn.heard]
        try:
            replies = turns.replay(character, conversation, said)
        except GreenroomError:
            skipped += 1
            continue
        for turn, reply in zip(said, replies, strict=True):
            text, understood = turn.said or "", "unknown" not in reply.heard
            key = wording_key(text)
            outcomes.append(_Outcome(conversation.id, key, turn.understood, understood))
            if turn.heard != reply.heard:
                kind = KINDS[1 + understood - turn.understood]
                first = Difference(kind, text, turn.reply or "", reply.text)
                differences.setdefault((kind, key), first).times += 1
    if not outcomes:
        why = " Those that are stored set variables that it no longer has." if skipped else ""
        raise GreenroomError(f"There are no conversations with {character.name} to retry.{why}")
    known = example_keys(character.domain)
    parts = {
        "All": outcomes,
        "Worded like an example": [each for each in outcomes if each.wording in known],
        "In other words": [each for each in outcomes if each.wording not in known],
    }
    return Gain(
        len({each.conversation for each in outcomes}),
        skipped,
        [_share(label, part) for label, part in parts.items() if part],
        sorted(differences.values(), key=lambda each: -each.times),
    )


def gain_report(gain: Gain, name: str, most: int | None = None) -> Report:
    """`most` shortens each list of wordings."""
    whole = gain.shares[0]
    rows: list[list[Cell]] = [
        [s.label, s.turns, s.wordings, Percent(s.before), Percent(s.after), Percent(s.gain)]
        for s in gain.shares
    ]
    summary: list[Block] = [
        f"In {counted(gain.conversations, 'stored conversation')}, "
        f"{whole.before:.1%} of the players' turns were understood. Now {whole.after:.1%} are.",
        Table(
            ["Turns", "Count", "Wordings", "Before", "Now", "Gain"],
            rows,
            "The percentage understood. Brackets hold 95% intervals over conversations.",
        ),
        Note(
            "Examples are understood by construction, so the gain in other words is the cautious "
            "figure. "
            "Understood means taken for some act, perhaps the wrong one: read the changed replies."
        ),
    ]
    if gain.skipped:
        summary.append(f"Left out: {gain.skipped:,} that set variables which no longer fit.")
    sections = [Section("", summary)]
    for kind in KINDS:
        if found := [each for each in gain.differences if each.kind == kind]:
            shown: list[list[Cell]] = [
                [each.said, each.times, each.before, each.after] for each in found[:most]
            ]
            blocks: list[Block] = [Table(["Said", "Times", "Before", "Now"], shown)]
            if len(shown) < len(found):
                blocks.append(Note(f"{len(shown)} of {len(found):,}. --html lists them all."))
            sections.append(Section(kind, blocks))
    return Report(f"{name}, before and now", sections, gain)


def _share(label: str, outcomes: Sequence[_Outcome]) -> Share:
    conversations, wordings, before, after = zip(*outcomes, strict=True)
    gain = Resampler(conversations).compare_means(after, before, measure="understood").difference
    count = len(outcomes)
    return Share(label, count, len(set(wordings)), sum(before) / count, sum(after) / count, gain)
