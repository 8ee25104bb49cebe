"""What a check finds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from greenroom.character import Value
from greenroom.domain import Domain
from greenroom.domain.source import Keys
from greenroom.errors import Problem
from greenroom.text.phrases import counted

ERRORS = ("unguarded-secret", "unreachable-secret", "circular-secrets")
WARNINGS = (
    "not-proved",
    "lockable-secret",
    "never-true",
    "always-true",
    "untold-lie",
    "useless-elicitation",
    "duplicate-example",
    "no-examples",
    "no-lines",
    "wording-leak",
)

SCOPE = (
    "The proofs are about acts: they hold whatever a player says, and however it is understood. "
    "Whether the wording of another line gives a secret away is only a heuristic, so read the "
    "open lines yourself."
)


@dataclass(frozen=True, slots=True)
class Exchange:
    """One turn of a route, in the words of the character's file."""

    act: str
    player: str
    acts: Sequence[str]
    character: str
    quality: int | None = None
    """Given if the conversation's quality changes at this turn."""
    unsure: bool = False
    """The character must be unsure of what it heard."""


@dataclass(frozen=True, slots=True)
class Counterexample:
    """A conversation in which a secret is told while its condition does not hold."""

    route: Sequence[str]
    variables: Mapping[str, Value]
    dialogue: Sequence[Exchange]


@dataclass(frozen=True, slots=True)
class SecretProof:
    """What is known of one secret fact. None means not proved either way."""

    fact: str
    reachable: bool | None
    guarded: bool | None
    route: Sequence[str] = ()
    """The player's acts, up to the one that gets the secret told."""
    shortest: bool = False
    """It is proved that no route is shorter."""
    variables: Mapping[str, Value] = field(default_factory=dict)
    """What a link must set for the route to work."""
    dialogue: Sequence[Exchange] = ()
    leak: Counterexample | None = None

    @property
    def summary(self) -> str:
        guard = {True: "Proved guarded.", False: "Not guarded.", None: "Guard not proved."}
        if not self.reachable:
            reach = "Can never be told." if self.reachable is False else "No route was found."
        else:
            turns = counted(len(self.route), "turn")
            reach = (
                f"The shortest route takes {turns}."
                if self.shortest
                else f"Can be reached in {turns}, and perhaps fewer."
            )
        return f"{guard[self.guarded]} {reach}"


@dataclass(frozen=True, slots=True)
class Checkup:
    problems: Sequence[Problem]
    secrets: Sequence[SecretProof] = ()
    name: str = ""
    player: str = ""

    @property
    def passed(self) -> bool:
        """Warnings do not count against a character."""
        return all(problem.severity != "error" for problem in self.problems)

    @property
    def summary(self) -> str:
        errors = sum(problem.severity == "error" for problem in self.problems)
        sound = sum(bool(secret.reachable and secret.guarded) for secret in self.secrets)
        found = f"{counted(errors, 'error')}, {counted(len(self.problems) - errors, 'warning')}."
        proved = f"{sound} of {counted(len(self.secrets), 'secret')} proved guarded and reachable."
        return f"{found} {proved}" if self.secrets else found

    def as_json(self) -> dict[str, Any]:
        return {
            "problems": [asdict(problem) for problem in self.problems],
            "secrets": [asdict(secret) for secret in self.secrets],
        }


def finding(domain: Domain, keys: Keys, code: str, message: str, fix: str) -> Problem:
    """A problem at an entry of the character's file."""
    place = domain.source.place(keys)
    return Problem(*place, code, message, fix, "error" if code in ERRORS else "warning")
