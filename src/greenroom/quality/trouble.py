"""Quality from visible trouble alone, for when nobody has rated anything yet.

    trouble = min(4, 0.7 · trouble before + the weights of this exchange's signs)
    quality = 5 − trouble

The weights are set, not learned: one misunderstanding gives 4, two in a row 3 and three 2.
"""

from __future__ import annotations

from collections.abc import Mapping

from greenroom.corpus import Turn

BEST, WORST = 5, 1
FADING = 0.7
UNSURE = 0.5
SLOW_SECONDS = 20

SIGNS = {
    "rejection": (1.2, "not understood"),
    "complaint": (1.2, "the user objected"),
    "silence": (1.0, "an empty reply"),
    "user_repeat": (0.8, "the user repeated themselves"),
    "reprompt": (0.6, "the same reply again"),
    "no_data": (0.6, "no information to give"),
    "unsure": (0.4, "understood with doubt"),
    "slow": (0.4, "a slow reply"),
}


def signs_of(turn: Turn, values: Mapping[str, float | None]) -> list[str]:
    """The signs of trouble in a turn, given its interaction parameters."""
    signs = [name for name in SIGNS if values.get(name)]
    confidences = (values.get("understanding_confidence"), values.get("recogniser_confidence"))
    if turn.act != "unknown" and any(c is not None and c < UNSURE for c in confidences):
        signs.append("unsure")
    if (values.get("response_time") or 0) > SLOW_SECONDS:
        signs.append("slow")
    if "system_words" in values and not turn.text.strip():
        signs.append("silence")
    return signs


def after(trouble: float, signs: list[str]) -> float:
    """The trouble after an exchange that had these signs."""
    return round(min(BEST - WORST, FADING * trouble + sum(SIGNS[sign][0] for sign in signs)), 3)
