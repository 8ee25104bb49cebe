"""Prove what a character will and will not do, by searching with the real `step`."""

from greenroom.manager.prover.goals import Answer, Goal, Play, Route, marked
from greenroom.manager.prover.proofs import BUDGET, Prover

__all__ = ["BUDGET", "Answer", "Goal", "Play", "Prover", "Route", "marked"]
