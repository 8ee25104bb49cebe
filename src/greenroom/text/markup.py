"""Markup that an author writes inside other text."""

from __future__ import annotations

from xml.parsers import expat


def markup_mistake(fragment: str) -> str | None:
    """Why these XML elements could not stand inside another, if they could not."""
    try:
        expat.ParserCreate().Parse(f"<fragment>{fragment}</fragment>", True)
    except expat.ExpatError as error:
        return expat.ErrorString(error.code)
    return None
