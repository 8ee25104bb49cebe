"""Zip archives and XML documents, opened within limits and without fetching or expanding."""

from __future__ import annotations

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from greenroom.text.decoding import check_size, decode, refusal

MAX_MEMBERS = 50_000
MAX_DEPTH = 100


@contextmanager
def open_zip(path: Path, *, limit: int) -> Iterator[zipfile.ZipFile]:
    """An archive whose members hold at most `limit` bytes in all. Nothing is extracted."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            check_size(path, sum(member.file_size for member in members), limit)
            if len(members) > MAX_MEMBERS:
                message = f"The archive holds more than {MAX_MEMBERS:,} files."
                raise refusal(path, None, "too-large", message, "Split it up.")
            if any(member.flag_bits & 1 for member in members):
                message = "The file is locked with a password."
                raise refusal(path, None, "locked", message, "Save a copy without one.")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        message = f"The file is damaged, locked with a password, or not really {path.suffix}."
        fix = "Open it in the program that made it, and save it again."
        raise refusal(path, None, "damaged", message, fix) from error


class Node(Element):
    """An XML element that knows its line."""

    line = 0


class _Builder(TreeBuilder):
    def __init__(self, file: str) -> None:
        super().__init__(element_factory=Node)
        self.file, self.depth = file, 0
        self.expat: Any = None

    def start(self, tag: Any, attrs: Any, /) -> Any:
        node: Any = super().start(tag.rpartition("}")[2], attrs)
        node.line = self.expat.CurrentLineNumber
        self.depth += 1
        if self.depth > MAX_DEPTH:
            message = f"The XML is nested more than {MAX_DEPTH} deep."
            raise refusal(self.file, node.line, "too-deep", message, "Export it again.")
        return node

    def end(self, tag: str, /) -> Any:
        self.depth -= 1
        return super().end(tag.rpartition("}")[2])


def line_of(element: Element) -> int | None:
    """Where an element from `read_xml` starts."""
    return getattr(element, "line", None)


def read_xml(path: Path, *, limit: int) -> Element:
    """The root of an XML file. Tags lose their namespaces."""
    check_size(path, path.stat().st_size, limit)
    builder = _Builder(str(path))
    parser = XMLParser(target=builder)
    builder.expat = parser.parser
    try:
        parser.feed(decode(path.read_bytes(), str(path)))
        root: Element = parser.close()
    except ParseError as error:
        message = f"The XML is broken here: {str(error).partition(':')[0]}."
        fix = "Mend it, or export the file again."
        raise refusal(path, error.position[0], "bad-xml", message, fix) from error
    except DefusedXmlException as error:
        message = "The XML defines entities, which are not read."
        fix = "Remove the <!ENTITY> lines and write their text in place."
        raise refusal(path, builder.expat.CurrentLineNumber, "bad-xml", message, fix) from error
    return root
