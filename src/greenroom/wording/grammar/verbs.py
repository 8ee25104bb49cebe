"""The verb group: tense, agreement, modals, aspect, voice and do-support."""

from __future__ import annotations

import itertools
from functools import lru_cache

from greenroom.wording.lexicon import verb

FINITE = ("finite", "question", "indirect", "relative")

_PAST_MODALS = {"can": "could", "will": "would", "may": "might", "must": "have to"}


@lru_cache(maxsize=2**14)
def verb_group(
    lemma: str,
    form: str,
    tense: str,
    agreement: str,
    modal: str = "",
    aspect: str = "simple",
    passive: bool = False,
    supported: bool = False,
) -> tuple[str, str]:
    """The auxiliary, which `not` and an inverted subject follow, and the rest.

    `supported` asks for an auxiliary, so that `do` is added if there is none.
    """
    if tense == "future" and not modal:
        modal = "will"
    elif tense == "past":
        modal = _PAST_MODALS.get(modal, modal)
    chain = [("have", "participle")] if aspect == "perfect" else []
    chain += [("be", "gerund")] if aspect == "progressive" else []
    chain += [("be", "participle")] if passive else []
    chain.append((lemma, ""))
    first = chain[0][0]
    rest = [getattr(verb(word), shape) for (_, shape), (word, _) in itertools.pairwise(chain)]
    if modal and (modal == "have to" or form not in FINITE):
        able = modal in ("can", "could")
        first, rest = "be" if able else "have", ["able to" if able else "to", first, *rest]
    elif modal:
        return modal, " ".join([first, *rest])
    if form not in FINITE:
        if form == "participle" and first == "be":
            return "", " ".join(rest)
        word = verb(first).gerund if form in ("ing", "participle") else first
        helper = "do" if form == "imperative" and supported else ""
        return helper, " ".join(["to"] * (form == "to") + [word, *rest])
    if first == "be" or (aspect == "perfect" and not modal):
        return _finite(first, tense, agreement), " ".join(rest)
    if supported:
        return _finite("do", tense, agreement), " ".join([first, *rest])
    return "", " ".join([_finite(first, tense, agreement), *rest])


def _finite(lemma: str, tense: str, agreement: str) -> str:
    if lemma == "be":
        if tense == "past":
            return "were" if agreement == "many" else "was"
        return {"i": "am", "one": "is", "many": "are"}[agreement]
    forms = verb(lemma)
    return forms.past if tense == "past" else forms.third if agreement == "one" else lemma
