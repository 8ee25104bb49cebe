"""Mending of typing errors, to which an encoder is blind: "drivng" is nothing like "driving"."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from greenroom.text.encoder import Encoder

MIN_LETTERS = 5
"""Shorter words are too often one letter away from a different word."""
BYTES_A_TOKEN = 3.3
"""An encoder reads a rare word of its own languages in long pieces, and noise in short ones."""


class Speller:
    """Knows the words of the examples, the commonest first, and those the encoder reads whole."""

    def __init__(self, words: Sequence[str], encoder: Encoder) -> None:
        self._words = words
        self._known = frozenset(words)
        self._encoder = encoder

    def mend(self, plain_text: str) -> tuple[str, bool]:
        """The text with slips of one letter put right, and whether most of its words are real."""
        words = plain_text.split()
        strange = 0
        for place, word in enumerate(words):
            if word not in self._known and not _is_word(self._encoder, word.partition("'")[0]):
                meant = self._nearest(word) if len(word) >= MIN_LETTERS and word.isalpha() else None
                words[place] = meant or word
                strange += meant is None and not _is_legible(self._encoder, word)
        return " ".join(words), 2 * strange <= len(words)

    def _nearest(self, word: str) -> str | None:
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extractOne

        match = extractOne(word, self._words, scorer=OSA.distance, score_cutoff=1)
        return match[0] if match else None


def _is_legible(encoder: Encoder, word: str) -> bool:
    pieces = encoder.tokenizer.encode(word, add_special_tokens=False).tokens
    # The token for what the encoder cannot read ends in a bracket.
    known = not any(piece.endswith(("]", ">")) for piece in pieces)
    return known and not word.isdigit() and len(word.encode()) >= BYTES_A_TOKEN * len(pieces)


@lru_cache(maxsize=2**14)
def _is_word(encoder: Encoder, word: str) -> bool:
    """Whether the encoder has one token for the word. Lone letters and numbers do not count."""
    if word in ("a", "i"):
        return True
    pieces = encoder.tokenizer.encode(word, add_special_tokens=False).tokens
    return len(word) > 1 and word.isalpha() and len(pieces) == 1 and pieces[0][-1].isalpha()
