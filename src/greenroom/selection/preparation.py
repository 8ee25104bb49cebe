"""Making spoken transcripts fit to be said again (Gandhe 2014, section 4.8)."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from greenroom.corpus import Corpus, Turn
from greenroom.errors import GreenroomError
from greenroom.selection.selector import same_speaker
from greenroom.text.words import words

MIN_SPLIT = 3

_NOISES = "inaudible|unintelligible|crosstalk|laugh|cough|sigh|pause|noise|silence|clears throat"
_ANNOTATION = re.compile(rf"[\[(<](?:(?:{_NOISES})[\w :.]{{0,20}}|x{{2,5}})[\])>]", re.I)
# "ER" and "mm" are words; so are "uh-huh" and "uh oh".
_FILLER = re.compile(r"(?:[Uu](?:h+m*|m+)|[Ee]rm+|[Ee]r|[Aa]h+|[Hh]m+)[,.…]*")
_ASIDES = (["you", "know"], ["i", "mean"])
# Words that are doubled on purpose.
_DOUBLED = frozenset(["had", "that", "very", "really", "no", "so", "many", "long", "bye", "ha"])
_NUMBERS = frozenset(
    ["oh", "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
) | frozenset(["ten", "twenty", "thirty", "forty", "fifty"])
_LONGEST_RESTART = 4
_SENTENCE_END = re.compile(r"(?<!\bDr)(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bSt)(?<!\b\w\.\w)[.!?…] ")


def clean_disfluencies(text: str) -> str:
    """The text without fillers, broken-off words, restarts and transcribers' notes of noise."""
    tokens = _ANNOTATION.sub(" ", text).split()
    kept: list[str] = []
    capital = False
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        opens = not kept or kept[-1][-1] in ".!?"
        filler = _FILLER.fullmatch(token) and words(following) not in (["huh"], ["oh"], ["hmm"])
        fragment = token.rstrip("-—,").casefold()
        broken = token.rstrip(",")[-1:] in "-—" and following.casefold().startswith(fragment)
        if filler or (broken and fragment):
            capital |= opens and token[0].isupper()
            if not opens and kept[-1].endswith(",") and token[-1] in ",.":
                kept[-1] = kept[-1][:-1] or ","
            if not opens and token.endswith("."):
                kept[-1] += "."
            continue
        kept.append(token[0].upper() + token[1:] if capital else token)
        capital = False
        _drop_aside(kept)
        _drop_restart(kept)
    cleaned = " ".join(kept)
    # A turn that is nothing but a filler is still a turn.
    return cleaned if words(cleaned) else text


def _drop_aside(kept: list[str]) -> None:
    """Remove "you know" and "I mean" from between commas."""
    between = len(kept) > 2 and kept[-3].endswith(",") and kept[-1].endswith(",")
    if between and words(" ".join(kept[-2:])) in _ASIDES:
        del kept[-2:]


def _drop_restart(kept: list[str]) -> None:
    """If the last words repeat those just before them, keep them once."""
    for size in range(1, min(_LONGEST_RESTART, len(kept) // 2) + 1):
        first = [token.rstrip(",").casefold() for token in kept[-2 * size : -size]]
        second = [token.rstrip(",.!?").casefold() for token in kept[-size:]]
        meant = size == 1 and first[0] in _DOUBLED
        spelled = any(not word.replace("'", "").isalpha() or word in _NUMBERS for word in first)
        if first == second and not meant and not spelled:
            initial = kept[-2 * size][0]
            del kept[-2 * size : -size]
            kept[-size] = initial + kept[-size][1:]
            return


def split_turn(text: str, limit: int) -> list[str]:
    """Runs of whole sentences, each of at most `limit` words unless one sentence is longer."""
    if len(text.split()) <= limit:
        return [text]
    parts: list[list[str]] = []
    for sentence in _sentences(" ".join(text.split())):
        if parts and len(parts[-1]) + len(sentence) <= limit:
            parts[-1] += sentence
        else:
            parts.append(sentence)
    return [" ".join(part) for part in parts]


def _sentences(text: str) -> Iterator[list[str]]:
    start = 0
    for end in _SENTENCE_END.finditer(text):
        yield text[start : end.end()].split()
        start = end.end()
    yield text[start:].split()


def prepare(corpus: Corpus, role: str, *, clean: bool = False, split: int | None = None) -> Corpus:
    """The corpus with disfluencies removed, and the role's turns of over `split` words divided."""
    if split is not None and split < MIN_SPLIT:
        raise GreenroomError(f"Split turns at {MIN_SPLIT} words or more; about 25 works well.")
    role = corpus.find_role(role)

    def prepared(turn: Turn) -> list[Turn]:
        text = clean_disfluencies(turn.text) if clean else turn.text
        parts = split_turn(text, split) if split and same_speaker(turn.speaker, role) else [text]
        return [replace(turn, text=part) for part in parts]

    return Corpus(
        tuple(
            replace(dialogue, turns=tuple(new for old in dialogue.turns for new in prepared(old)))
            for dialogue in corpus
        )
    )
