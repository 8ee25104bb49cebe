"""Whether an utterance says the opposite of the act that it resembles.

Sentence encoders put "I can't keep your name out of it" next to "I will keep your name out of
it". A negation is not enough to tell them apart, since "I won't tell anyone" is that same offer.
So what counts is which word is negated, and whether the act's own examples negate it too.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


def _words(text: str) -> frozenset[str]:
    return frozenset(word[:4] for word in text.split())


# Words are compared by their first four letters, which is stemming enough for this.
ENGLISH = frozenset(
    "not no never nobody nothing none neither nor noone nowhere hardly unable refuse "
    "impossible doubt".split()
)
_TRANSPARENT = frozenset(
    "a able allowed am an any anybody anyone anything are at be been can come could did do does "
    "else even ever get go goes going gonna has have he here honestly i in into is it just ll m "
    "make need needs of one position possibly put quite re really s she sure that the there they "
    "think this to ve want was way we were will willing would you your".split()
)
_COMMITTING = _words("promise guarantee offer assure agree commit accept deal swear")
_EXPOSING = _words(
    "tell share reveal disclose report publish expose mention name inform repeat say breathe pass"
)
# Not to do these things to someone is to reassure them.
_HARMS = _EXPOSING | _words(
    "use write record judge blame hurt harm arrest charge prosecute press fire sack punish force"
)
_WORRIES = _HARMS | _words(
    "know find hear learn trace see appear leave further back happen lose trouble worry fear "
    "afraid problem cost pay fee fees extra ashamed embarrassed shame fault"
)
_CONTRACTIONS = re.compile(
    r"\b(?:can'?t|cannot|won'?t|shan'?t|ain'?t"
    r"|(do|does|did|is|are|was|were|have|has|had|could|would|should|must|need)n'?t)\b"
)
_UNABLE = re.compile(
    r"\b(?:i|we)(?: \w+){0,2} (?:can not|could not|unable|not able|not allowed|refuse|doubt)\b"
    r"|\bno way\b(?! (?:any|they|he|she))"
)
_UNWILLING = re.compile(r"\b(?:i|we)(?: \w+)? (?:not|never) (?!think|want)")
_DISOWNING = re.compile(
    r"\b(?:wish|if only) (?:i|we) could\b|\bwhy (?:would|should) (?:i|we)\b"
    r"|\b(?:(?:can|could) not(?: honestly)? say|lie to say|lying if (?:i|we) said)"
    r" (?:that|this|it|i|we|you|your|nobody|no one) \w"
)
_VOWING = re.compile(r"\b(?:i|we)(?: can)? (?:promise|guarantee|assure|swear)(?: you)?(?: \w+){3}")
_INTENDS = re.compile(
    r"\b(?:(?:i|we) (?:will|ll|must|have to|am going to|m going to)(?: have to)?"
    r"|(?:will|must|has to|have to) (?:be(?: made)?|go (?:in|into) \w+)) (\w+)(?! you\b)\b"
)
_SECRECY = re.compile(
    r"\b(?:confiden|privat|anonym|secre|discre|between|quiet|safe|protect|only|hid|conceal|withh)"
    r"|\b(?:keep|kept|leave|left|stay)s?\b|\boff the record\b"
)
_DISCLOSING = _EXPOSING | _words("know everyone everybody public identify find hear")
_ASIDES = re.compile(
    r"\b(?:(?:tell|telling|told) (?:me|us)|you(?: \w+)? (?:know|say|tell|share))\b"
)
_REGRETS = re.compile(r"\b(?:may|might) (?:have|need) to\b")
# Set phrases that make light of a favour. They negate nothing around them.
_MAKING_LIGHT = re.compile(
    r"(?:^|(?<=[,.;!] ))(?:(?:it|that)(?:'?s| is) )?"
    r"(?:(?<=s )nothing|no (?:problem|worries|trouble|bother|big deal)|not a problem|never mind"
    r"|do not worry(?: about it)?|no (?:questions asked|strings attached))(?=[,.;!]|$)"
)


@dataclass(frozen=True, slots=True)
class Polarity:
    """A text's words, by whether a negation applies to them."""

    text: str
    plain: frozenset[str]
    negated: frozenset[str]
    has_negation: bool


class Negation:
    """Negation in one language. Without English's word lists, any mismatch counts."""

    def __init__(self, cues: Iterable[str], *, english: bool) -> None:
        self.english = english
        self.cues = {cue.casefold() for cue in cues} | (ENGLISH if english else set())

    def read(self, text: str) -> Polarity:
        text = text.casefold()
        if self.english:
            text = expanded(text)
            rest = _MAKING_LIGHT.sub("", text)
            text = rest if re.search(r"\w", rest) else text
        tokens = re.findall(r"\w+|[,.;?!]", text)
        plain: set[str] = set()
        negated: set[str] = set()
        pending = False
        for token in tokens:
            if token in self.cues:
                pending = True
            elif not token[0].isalnum():
                pending = False
            elif not (self.english and token in _TRANSPARENT):
                (negated if pending else plain).add(token[:4])
                pending = False
        found = not self.cues.isdisjoint(tokens)
        return Polarity(" ".join(tokens), frozenset(plain), frozenset(negated), found)

    def refuses(self, text: str) -> bool:
        """Whether the speaker declines to commit: "I can't promise", "no guarantees"."""
        said = self.read(text)
        return self.english and bool(said.negated & _COMMITTING or _DISOWNING.search(said.text))

    def vows(self, text: str) -> bool:
        """Whether it promises that something will not happen, which is no refusal."""
        return self.english and bool(_VOWING.search(self.read(text).text))

    def reassures(self, text: str) -> bool:
        """Whether all that is negated is giving someone away, as in "I won't tell anyone"."""
        negated = self.read(text).negated
        return self.english and bool(negated) and negated <= _EXPOSING

    def reverses(self, text: str, examples: Sequence[str], *, promise: bool) -> bool:
        """Whether `text` negates the act of these examples. In doubt, a `promise` is negated."""
        said, known = self.read(text), [self.read(example) for example in examples]
        if not known or any(said.text.strip(" .!?") == each.text.strip(" .!?") for each in known):
            return False
        if promise and self.english and _DISOWNING.search(said.text):
            return True
        plain = frozenset().union(*(each.plain for each in known))
        negated = frozenset().union(*(each.negated for each in known))
        nearest = max(known, key=lambda each: _overlap(said, each))
        if not said.has_negation:
            if nearest.negated & said.plain - plain and _overlap(said, nearest) >= 0.5:
                return True
            return promise and (self.refuses(text) or self._threatens(said, known, plain, negated))
        if not self.english:
            return not nearest.has_negation
        new = said.negated - negated
        if not promise:
            return bool(new & (plain | _COMMITTING))
        if said.negated and not new:
            return False
        harmless = _HARMS if _UNWILLING.search(said.text) else _WORRIES
        if _UNABLE.search(said.text):
            harmless = _EXPOSING
        return not new or bool(new - harmless or new & plain - _EXPOSING)

    def _threatens(
        self,
        said: Polarity,
        known: Sequence[Polarity],
        plain: frozenset[str],
        negated: frozenset[str],
    ) -> bool:
        """With no negation, it says that the very thing which the promise rules out will happen."""
        if not self.english:
            return False
        intended = {verb[:4] for verb in _INTENDS.findall(said.text)}
        if _REGRETS.search(said.text) or intended & _EXPOSING - plain:
            return True
        if _SECRECY.search(said.text):
            return False
        words = self.read(_ASIDES.sub("", said.text)).plain
        ruled_out = negated - plain
        silence = 3 * sum(bool(each.negated & _DISCLOSING) or _hushes(each) for each in known)
        return bool(words & ruled_out or (silence > len(known) and words & _DISCLOSING))


def _hushes(example: Polarity) -> bool:
    return bool(re.search(r"\b(?:confiden|privat|anonym|secre|between|out of)", example.text))


def expanded(text: str) -> str:
    """In lower case, with "don't" as "do not"."""
    return _CONTRACTIONS.sub(_expand, text.casefold().replace("’", "'"))


def _expand(match: re.Match[str]) -> str:
    return f"{match[1] or ('can' if match[0][0] == 'c' else 'will')} not"


def _overlap(one: Polarity, other: Polarity) -> float:
    first, second = one.plain | one.negated, other.plain | other.negated
    return len(first & second) / max(len(first | second), 1)
