"""Why a request is turned down. These messages are fit for a player's eyes."""

from __future__ import annotations

from greenroom.errors import GreenroomError


class Refusal(GreenroomError):
    """`code` is for programs, and the message for people."""

    code = "invalid"


class NotFound(Refusal):
    code = "not-found"


class Conflict(Refusal):
    code = "conflict"


class Ended(Conflict):
    code = "ended"


class TooLarge(Refusal):
    code = "too-large"


class TooFast(Refusal):
    code = "too-fast"
