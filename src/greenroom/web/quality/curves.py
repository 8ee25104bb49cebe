"""Where a dialogue's points fall in a small drawing."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from greenroom.quality.assessment import Assessment, Point

MARGIN = 8


def curve(
    assessment: Assessment, ends: tuple[float, float], width: int, height: int
) -> list[tuple[float, float, Point]]:
    """Each point with its x and y."""
    (low, high), points = ends, assessment.points
    across, up = (
        (width - 2 * MARGIN) / max(len(points) - 1, 1),
        (height - 2 * MARGIN) / (high - low),
    )
    return [
        (round(MARGIN + at * across, 1), round(MARGIN + (high - point.value) * up, 1), point)
        for at, point in enumerate(points)
    ]
