"""Read AMR graphs in PENMAN notation, with the line and column of each mistake."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import penman

from greenroom.errors import FileError, Problem
from greenroom.text.decoding import MB, read_text
from greenroom.wording.meaning import Meaning, literal

MAX_BYTES = 200 * MB
MAX_DEPTH = 40
MAX_ROLES = 1000
MAX_WORD = 1000
MAX_PROBLEMS = 20

_TOKEN = re.compile(r'#.*|"(?:[^"\\\n]|\\.)*"(?:~\S*\d)?|[()/"]|:?[^\s()/":]+|:')
_ALIGNMENT = re.compile(r"~(?:[a-z]\.?)?\d+(?:,\d+)*$")
_FIELD = re.compile(r"::(snt|id)[ \t]+(.*?)(?=\s::\w|$)")
_VARIABLE = re.compile(r"[a-z]\d*")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")


@dataclass(frozen=True, slots=True)
class Graph:
    meaning: Meaning
    line: int
    id: str = ""
    sentences: tuple[str, ...] = ()
    """Its `::snt` comments. The generator is only ever given the meaning."""


class _MistakeError(Exception):
    """An offset in the text, a message and a fix."""


def read_graphs(path: Path) -> list[Graph]:
    """The graphs of a file. Raises FileError with the mistakes."""
    return parse_graphs(read_text(path, limit=MAX_BYTES), str(path))


def parse_graphs(text: str, file: str = "graph") -> list[Graph]:
    graphs: list[Graph] = []
    problems: list[Problem] = []
    line, counted = 1, 0
    for tokens, fields in _split(text):
        line += text.count("\n", counted, tokens[0].start())
        counted = tokens[0].start()
        try:
            meaning = _parse(tokens)
        except _MistakeError as mistake:
            at, message, fix = mistake.args
            column, row = at - text.rfind("\n", 0, at), line + text.count("\n", counted, at)
            message = _CONTROL.sub("\ufffd", f"At column {column}, {message}")
            problems.append(Problem(file, row, "graph", message, fix))
            if len(problems) == MAX_PROBLEMS:
                break
        else:
            said = tuple(value.strip() for key, value in fields if key == "snt")
            graphs.append(Graph(meaning, line, dict(fields).get("id", "").strip(), said))
    if not graphs and not problems:
        fix = "Write one like (w / want-01 :ARG0 (b / boy))."
        problems.append(Problem(file, None, "empty", "There are no graphs here.", fix))
    if problems:
        raise FileError(problems)
    return graphs


def _split(text: str) -> Iterator[tuple[list[re.Match[str]], list[tuple[str, str]]]]:
    """Each graph's tokens and comment fields. Stray text comes as a graph of its own.

    penman's own reader stops without a word at a stray bracket, and has no limit on depth.
    """
    tokens: list[re.Match[str]] = []
    fields: list[tuple[str, str]] = []
    depth = 0
    for token in _TOKEN.finditer(text):
        word = token[0]
        opens = word == "(" and not (tokens and tokens[-1][0][0] == ":")
        begins = word.startswith("# ::") or opens
        if tokens and begins and (depth <= 0 or text[token.start() - 1] == "\n"):
            yield tokens, fields
            tokens, fields, depth = [], [], 0
        if word[0] == "#":
            fields += _FIELD.findall(word)
            continue
        tokens.append(token)
        depth += (word == "(") - (word == ")")
        if len(tokens) > 8 * MAX_ROLES:
            break
    if tokens:
        yield tokens, fields


def _parse(tokens: list[re.Match[str]]) -> Meaning:
    _check(tokens)
    source = _CONTROL.sub(" ", " ".join(token[0] for token in tokens))
    try:
        tree = penman.parse(source)
    except penman.DecodeError as error:
        at = tokens[_index(tokens, error.offset or 0)]
        fix = "A node is (variable / concept :role value …)."
        raise _MistakeError(at.start(), f"'{at[0][:30]}' is out of place.", fix) from None
    concepts = {name: dict(edges)["/"] for name, edges in reversed(tree.nodes())}
    for role, token in itertools.pairwise(tokens):
        if (
            role[0].startswith(":ARG")
            and _VARIABLE.fullmatch(token[0])
            and token[0] not in concepts
        ):
            fix = f"Introduce it once, as ({token[0]} / concept)."
            raise _MistakeError(token.start(), f"the variable '{token[0]}' is not defined.", fix)
    return _meaning(tree.node, concepts)


def _index(tokens: list[re.Match[str]], offset: int) -> int:
    """Which token stands at an offset, once they are joined by spaces."""
    for index, token in enumerate(tokens):
        if (offset := offset - len(token[0]) - 1) < 0:
            return index
    return len(tokens) - 1


def _check(tokens: list[re.Match[str]]) -> None:
    opened: list[int] = []
    roles = 0
    words = [token[0] for token in tokens]
    for index, (word, following) in enumerate(zip(words, [*words[1:], ")"], strict=True)):
        at = tokens[index].start()
        roles += word[0] == ":"
        if not opened and (index or word != "("):
            fix = "Check the brackets before it. A comment begins with #."
            raise _MistakeError(at, f"'{word[:30]}' stands outside any graph.", fix)
        if word == '"':
            raise _MistakeError(at, "a quotation mark is never closed.", "Close it on this line.")
        if (word == "/" or word[0] == ":") and following[0] in ":)/~":
            missing = "concept" if word == "/" else "value"
            raise _MistakeError(at, f"'{word[:30]}' has no {missing} after it.", "Add one.")
        if word == "(" and words[index + 2 : index + 3] != ["/"]:
            fix = "Write it as (variable / concept)."
            raise _MistakeError(at, "a node lacks its variable, its slash or its concept.", fix)
        if word == "(":
            opened.append(at)
        elif word == ")":
            opened.pop()
        if len(opened) > MAX_DEPTH or roles > MAX_ROLES or len(word) > MAX_WORD:
            limits = f"{MAX_DEPTH} levels, {MAX_ROLES:,} roles or {MAX_WORD:,} letters in a word"
            raise _MistakeError(at, f"the graph has more than {limits}.", "Split it up.")
    if opened:
        raise _MistakeError(
            opened[-1], "a bracket is never closed.", "Add a ) where its node ends."
        )


def _meaning(node: Any, concepts: dict[str, str]) -> Meaning:
    variable, branches = node
    edges = []
    for role, target in branches[1:]:
        if isinstance(target, tuple):
            child = _meaning(target, concepts)
        elif (name := _ALIGNMENT.sub("", target)) in concepts:
            child = Meaning(_plain(concepts[name]), variable=name, again=True)
        else:
            child = literal(_plain(target))
        role = (
            _ALIGNMENT.sub("", role)[1:].lower().replace("arg", "ARG", role[1:4].lower() == "arg")
        )
        if role != "wiki":
            edges.append((role, child))
    return Meaning(_plain(branches[0][1]), tuple(edges), variable)


def _plain(atom: str) -> str:
    atom = _CONTROL.sub(" ", _ALIGNMENT.sub("", atom))
    return re.sub(r"\\(.)", r"\1", atom[1:-1]) if atom[0] == '"' else atom
