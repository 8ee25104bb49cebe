"""Train an understander on a character's examples."""

from __future__ import annotations

from dataclasses import dataclass

from greenroom.domain import Domain
from greenroom.manager import Manager
from greenroom.understanding import Understander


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
    return Examples(
        texts=[text for act in acts for text in act.examples],
        labels=[act.id for act in acts for _ in act.examples],
        hints={act.id: act.hints for act in acts if act.hints},
        builtin={act.id: act.builtin for act in acts if act.builtin},
    )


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
