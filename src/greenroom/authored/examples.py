"""Train an understander on a character's examples."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from greenroom.domain import Act, Domain
from greenroom.manager import Manager
from greenroom.understanding import Understander
from greenroom.wording.lines import generates
from greenroom.wording.remembered import questions_for


@dataclass(frozen=True, slots=True)
class Examples:
    """What `Understander.fit` takes."""

    texts: list[str]
    labels: list[str]
    hints: dict[str, tuple[str, ...]]
    builtin: dict[str, tuple[str, ...]]


def examples_of(manager: Manager) -> Examples:
    """The examples of every act that a behaviour handles."""
    acts = [act for act in manager.domain.player_acts.values() if manager.handles(act)]
    builtin = {act.id: act.builtin for act in acts if act.builtin}
    return Examples(
        texts=[text for act in acts for text in act.examples],
        labels=[act.id for act in acts for _ in act.examples],
        hints={act.id: act.hints for act in acts if act.hints},
        builtin=builtin | generated_questions(manager.domain, acts),
    )


def generated_questions(domain: Domain, acts: Sequence[Act]) -> dict[str, tuple[str, ...]]:
    """Questions for each fact that has no `hear`. As built-in ones, they yield to the author's."""
    bare = [act.subject for act in acts if act.type == "whq" and act.fact and not act.examples]
    if not bare or not generates(domain):
        return {}
    needy = {act.id for act in acts if not act.examples}
    proposed = {id: texts for id, texts in questions_for(domain, bare).items() if id in needy}
    # A question that fits two acts teaches neither.
    uses = Counter(text for texts in proposed.values() for text in texts)
    uses.update(text for act in acts for text in act.builtin)
    kept = {id: tuple(text for text in texts if uses[text] == 1) for id, texts in proposed.items()}
    return {id: texts for id, texts in kept.items() if texts}


def untrained_understander(domain: Domain, *, cache: bool = True) -> Understander:
    """An understander with the character's encoder and strictness."""
    name, strictness = domain.spec.encoder, domain.spec.strictness
    if name is None:
        return Understander(strictness=strictness, cache=cache)
    if name.casefold() == "none":
        return Understander(None, strictness=strictness, cache=cache)
    folder = domain.source.path(("encoder",), name)
    encoder = str(folder.resolve()) if folder.is_dir() else name
    return Understander(encoder, strictness=strictness, cache=cache)


def train_understander(manager: Manager) -> Understander:
    examples = examples_of(manager)
    return untrained_understander(manager.domain).fit(
        examples.texts, examples.labels, hints=examples.hints, builtin=examples.builtin
    )
