"""Find a character's faults, prove its secrets safe, draw it, and test it with dialogues."""

from greenroom.checking.checkup import check, check_file
from greenroom.checking.findings import Checkup, Counterexample, Exchange, SecretProof

__all__ = ["Checkup", "Counterexample", "Exchange", "SecretProof", "check", "check_file"]
