"""XML: the elements that an author writes inside other text, and text that goes inside XML."""

from __future__ import annotations

import re
from html import escape
from xml.parsers import expat

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def xml_characters(text: str) -> str:
    """The text with a space for each control character, which XML cannot hold even if escaped."""
    return _NOT_XML.sub(" ", text)


def xml_text(text: str) -> str:
    """Any text as the content of an element or an attribute."""
    return escape(xml_characters(text))


def markup_mistake(fragment: str) -> str | None:
    """Why these XML elements could not stand inside another, if they could not."""
    try:
        expat.ParserCreate().Parse(f"<fragment>{fragment}</fragment>", True)
    except expat.ExpatError as error:
        return expat.ErrorString(error.code)
    return None
