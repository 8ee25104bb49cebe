"""What the understander learns from: the author's examples, built-in ones and hints, merged."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from greenroom.text.encoder import Vectors

UNKNOWN = "unknown"
MAX_LENGTH = 1000
"""Characters. No one utterance is longer, and an example is read only so far."""
CLOSE = 0.8
"""The cosine from which a built-in example means the same as one of the author's."""

Row = tuple[str, int]
"""A plain text and the index of its label."""
Encode = Callable[[Sequence[str]], Vectors]

_STRAY_APOSTROPHE = re.compile(r"(?<!\w)'|'(?!\w)")
_NEGATIVE = re.compile(r"\b(?:no|not|never|cannot)\b|n't\b")
_NAME_PARTS = re.compile(r"(?<=[a-z])(?=[A-Z])")


class _Spacing(dict[int, str]):
    """For `str.translate`: punctuation becomes a space. Vowel signs and emoji stay."""

    def __missing__(self, code: int) -> str:
        category = unicodedata.category(chr(code))
        kept = "" if category in ("Cf", "Cs") else " " if category[0] in "PZC" else chr(code)
        if code < 0x10000:
            self[code] = kept
        return kept


_SPACING = _Spacing({ord(mark): "'" for mark in "'’‘`"})


def plain(text: str) -> str:
    """The text in lower case without punctuation, on which no decision should hang."""
    spaced = unicodedata.normalize("NFKC", text[:MAX_LENGTH]).lower().translate(_SPACING)
    return " ".join((_STRAY_APOSTROPHE.sub(" ", spaced) if "'" in spaced else spaced).split())


def spelling(plain_text: str) -> str:
    """What two texts share when they are the same utterance: "dont" is "don't"."""
    return plain_text.replace("'", "")


@dataclass(frozen=True)
class Examples:
    """Distinct texts, each with the labels that it stands under and how often."""

    texts: list[str]
    labels: list[Counter[int]]
    spoken: int
    """The texts before this index are utterances. The rest are hints."""


def gather(
    own: Sequence[Row], builtin: Sequence[Row], hints: Sequence[Row], encode: Encode | None
) -> Examples:
    """One row per distinct text. Of the three kinds, a text counts as the first that has it."""
    own, builtin, hints = ([row for row in rows if row[0]] for rows in (own, builtin, hints))
    merged: dict[str, tuple[str, Counter[int]]] = {}
    spoken = 0
    for rows in (own, _give_way(builtin, own, encode), hints):
        spoken, earlier = len(merged), set(merged)
        for text, label in rows:
            if (key := spelling(text)) in merged:
                if key not in earlier:
                    merged[key][1][label] += 1
            else:
                merged[key] = text, Counter({label: 1})
    return Examples([t for t, _ in merged.values()], [c for _, c in merged.values()], spoken)


def readable_names(labels: Mapping[int, str]) -> list[Row]:
    """Labels such as `check_balance` in words. Codes and numbered labels say nothing."""
    names = {}
    for index, label in labels.items():
        words = plain(_NAME_PARTS.sub(" ", label)).split()
        names[index] = " ".join(word for word in words if not any(map(str.isdigit, word)))
    uses = Counter(names.values())
    return [(name, index) for index, name in names.items() if len(name) > 1 and uses[name] == 1]


def _give_way(builtin: Sequence[Row], own: Sequence[Row], encode: Encode | None) -> list[Row]:
    """The built-in examples that do not contradict the author's."""
    builtin = _taken_over(builtin, own)
    if not (encode and builtin and own):
        return builtin
    vectors = encode([text for text, _ in (*builtin, *own)])
    nearness = vectors[: len(builtin)] @ vectors[len(builtin) :].T
    # The encoder puts "I promise" next to "I can't promise".
    negative = np.array([bool(_NEGATIVE.search(text)) for text, _ in (*builtin, *own)])
    nearness[negative[: len(builtin), None] != negative[len(builtin) :]] = 0
    return [
        (text, label)
        for (text, label), row in zip(builtin, nearness, strict=True)
        if row.max() < CLOSE or own[row.argmax()][1] == label
    ]


def _taken_over(builtin: Sequence[Row], own: Sequence[Row]) -> list[Row]:
    """An author's label for "hello" inherits every greeting, unless the author uses both labels.

    An everyday act is known by the short ones among its first three examples.
    """
    by_act, by_text = defaultdict(list), defaultdict(list)
    for text, label in builtin:
        by_act[label].append(text)
    for text, label in own:
        by_text[spelling(text)].append(label)
    authored = {label for _, label in own}
    rows = []
    for act, texts in by_act.items():
        typical = [spelling(text) for text in texts[:3] if text.count(" ") < 2]
        claims = Counter(label for text in typical for label in by_text[text])
        heir = claims.most_common(1)[0][0] if claims and act not in authored else act
        rows += [(text, heir) for text in texts]
    return rows
