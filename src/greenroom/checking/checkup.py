"""Run every check on a character."""

from __future__ import annotations

from pathlib import Path

from greenroom.checking.conditions import check_conditions
from greenroom.checking.coverage import check_coverage
from greenroom.checking.findings import Checkup
from greenroom.checking.leaks import check_wording
from greenroom.checking.locks import check_locks
from greenroom.checking.policies import check_policies
from greenroom.checking.secrets import check_secrets, prove
from greenroom.errors import FileError, GreenroomError, Problem
from greenroom.loading import load_manager
from greenroom.manager import Manager
from greenroom.manager.prover import BUDGET, Prover
from greenroom.text.encoder import Progress


def check(
    manager: Manager, *, proofs: bool = True, effort: float = 1, progress: Progress | None = None
) -> Checkup:
    """Without `proofs`, only what needs no search is found. `effort` scales the budget."""
    domain, prover = manager.domain, Prover(manager, int(BUDGET * effort))
    hidden = [fact for fact in domain.facts.values() if fact.secrets and proofs]
    proved = []
    for fact in hidden:
        proved.append(prove(prover, fact))
        if progress:
            progress(len(proved), len(hidden))
    sealed = {each.fact.id for each in proved if each.reach.possible is False}
    problems = [
        *domain.source.problems,
        *check_secrets(prover, proved),
        *check_locks(prover, proved),
        *check_conditions(prover, sealed, search=proofs),
        *check_policies(prover, sealed, search=proofs),
        *check_coverage(manager),
        *check_wording(prover),
    ]
    return Checkup(
        sorted(dict.fromkeys(problems), key=lambda problem: (problem.file, problem.line or 0)),
        [each.worded(manager) for each in proved],
        domain.spec.name or "",
        domain.spec.player,
    )


def check_file(
    name: str | Path,
    text: str | None = None,
    *,
    proofs: bool = True,
    effort: float = 1,
    progress: Progress | None = None,
) -> Checkup:
    """As `check`, but what stops the file from loading is reported too. See `load_manager`."""
    try:
        manager = load_manager(name, text)
    except FileError as error:
        return Checkup(error.problems)
    except GreenroomError as error:
        return Checkup([Problem(str(name), None, "missing-file", str(error))])
    except OSError as error:
        file = str(error.filename or name)
        return Checkup([Problem(file, None, "unreadable", f"{error.strerror}.")])
    return check(manager, proofs=proofs, effort=effort, progress=progress)
