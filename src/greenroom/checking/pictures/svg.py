"""Cards and arrows as SVG. It uses attributes alone, so it looks the same inside any page."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from greenroom.checking.pictures.layout import Box, Link, lay_out
from greenroom.text.markup import xml_text

INK, GREY, RED, BLUE, AMBER = "#1f242b", "#59626e", "#a8322d", "#1d5a8a", "#7d5200"
MARGIN, PADDING, LEADING = 28, 10, 1.35
MAX_ROWS, MAX_LENGTH = 10, 2000
"""A longer text is cut short."""

_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"


class Look(NamedTuple):
    fill: str
    stroke: str
    radius: int = 7
    dashed: bool = False


PLAIN = Look("#ffffff", "#b9c0c9")
COOL = Look("#edf5fb", "#6f9fc4")
WARM = Look("#fff6e0", "#c9972c")
LEAFY = Look("#eef7ee", "#75a878")
BARE = Look("#fafbfc", "#e6e9ed", 4)


class Row(NamedTuple):
    text: str
    size: float = 12
    colour: str = INK
    bold: bool = False

    @property
    def width(self) -> float:
        """A little more than any common sans-serif font needs."""
        return sum(map(_em, self.text)) * self.size * (1.08 if self.bold else 1)

    def wrapped(self, width: float) -> list[Row]:
        lines = [""]
        for piece in self._pieces(width):
            if piece != " " and lines[-1] and self._replace(text=lines[-1] + piece).width > width:
                lines.append("")
            lines[-1] += piece
        if len(lines) > MAX_ROWS:
            lines[MAX_ROWS - 1 :] = [lines[MAX_ROWS - 1][:-2] + "…"]
        return [self._replace(text=line.rstrip()) for line in lines]

    def _pieces(self, width: float) -> Iterator[str]:
        """Words. One that is too wide breaks after its punctuation, or else anywhere."""
        for word in self.text[:MAX_LENGTH].split():
            fits = self._replace(text=word).width <= width
            yield from [word] if fits else re.findall(r"[^.(-]{1,10}[.(-]?|.", word)
            yield " "

    def at(self, x: float, y: float) -> str:
        weight = ' font-weight="600"' if self.bold else ""
        style = f'font-size="{self.size}" fill="{self.colour}"{weight}'
        return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{xml_text(self.text)}</text>'


class Card(Box):
    def __init__(self, rows: Iterable[Row], look: Look, room: float = 220) -> None:
        self.rows = [line for row in rows if row.text for line in row.wrapped(room)]
        self.look, self.padding = look, 4 if look is BARE else PADDING
        width = max((row.width for row in self.rows), default=0)
        height = sum(row.size * LEADING for row in self.rows)
        super().__init__(width + 2 * self.padding, height + 2 * self.padding)

    def markup(self) -> Iterator[str]:
        look, y = self.look, self.y - self.height / 2
        dashes = ' stroke-dasharray="5 3"' if look.dashed else ""
        yield (
            f'<rect x="{self.x:.1f}" y="{y:.1f}" width="{self.width:.1f}" '
            f'height="{self.height:.1f}" rx="{look.radius}" fill="{look.fill}" '
            f'stroke="{look.stroke}"{dashes}/>'
        )
        for row in self.rows:
            yield row.at(self.x + self.padding, y + self.padding + row.size)
            y += row.size * LEADING


class Arrow(Link):
    def __init__(
        self,
        source: Card,
        target: Card,
        label: Card | None = None,
        colour: str = GREY,
        *,
        dashed: bool = False,
    ) -> None:
        super().__init__(source, target, label)
        self.colour, self.dashed = colour, dashed

    def markup(self) -> Iterator[str]:
        *body, (x, y) = self.points
        back = -8 if x > body[-1][0] else 8
        path = ["M{:.1f} {:.1f}".format(*body[0])]
        for (x0, y0), (x1, y1) in pairwise([*body, (x + back, y)]):
            middle = (x0 + x1) / 2
            path.append(f"C{middle:.1f} {y0:.1f} {middle:.1f} {y1:.1f} {x1:.1f} {y1:.1f}")
        dashes = ' stroke-dasharray="5 4"' if self.dashed else ""
        stroke = f'fill="none" stroke="{self.colour}" stroke-width="1.3"{dashes}'
        yield f'<path d="{"".join(path)}" {stroke}/>'
        yield f'<path d="M{x:.1f} {y:.1f}l{back} -4v8z" fill="{self.colour}"/>'


class Picture:
    """Parts are added from the top down."""

    def __init__(self, title: str, description: str) -> None:
        self.title, self.description = title, description
        self.parts: list[str] = []
        self.width = self.height = 0.0
        self.write(Row(title, 20, bold=True))

    def write(self, row: Row, above: float = 0) -> None:
        self.height += above
        for line in row.wrapped(max(self.width, 640)):
            self.parts.append(line.at(0, self.height + line.size))
            self.width = max(self.width, line.width)
            self.height += line.size * LEADING

    def graph(self, cards: Sequence[Card], arrows: Sequence[Arrow]) -> None:
        size = lay_out(cards, arrows)
        labels = [arrow.label for arrow in arrows if isinstance(arrow.label, Card)]
        self._place([*arrows, *labels, *cards], *size)

    def grid(self, cards: Sequence[Card], width: float, gap: float = 14) -> None:
        """Cards of one width, each under the shortest column so far."""
        across = min(len(cards), max(4, int((self.width + gap) // (width + gap))))
        depths = [0.0] * across
        for card in cards:
            column = depths.index(min(depths))
            card.width, card.x = width, column * (width + gap)
            card.y = depths[column] + card.height / 2
            depths[column] += card.height + gap
        self._place(cards, across * (width + gap) - gap, max(depths) - gap)

    def _place(self, shapes: Sequence[Card | Arrow], width: float, height: float) -> None:
        self.height += 16
        self.parts.append(f'<g transform="translate(0 {self.height:.1f})">')
        self.parts += [*(part for shape in shapes for part in shape.markup()), "</g>"]
        self.width, self.height = max(self.width, width), self.height + height

    def svg(self) -> str:
        width, height = round(self.width + 2 * MARGIN), round(self.height + 2 * MARGIN)
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONT}">',
            f"<title>{xml_text(self.title)}</title>",
            f"<desc>{xml_text(self.description)}</desc>",
            f'<rect width="{width}" height="{height}" fill="#ffffff"/>',
            f'<g transform="translate({MARGIN} {MARGIN})">',
            *self.parts,
            "</g></svg>\n",
        ]
        return "\n".join(lines)


def _em(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF" or character in "MW@%…—→":
        return 1
    if character in " iljtfrI.,:;'’!|()[]/-“”":
        return 0.33
    return 0.85 if character in "mw" else 0.74 if character.isupper() else 0.58
