"""Compile the SCXML subset of docs/charts.md to tables, and refuse the rest by name and line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.parsers import expat

from greenroom.domain.conditions import NEVER, Condition, Variable
from greenroom.domain.knowledge import Range
from greenroom.domain.parsing import ConditionError, Kind, Scope, parse_condition
from greenroom.errors import FileError, Problem, suggest
from greenroom.manager.chart import Assignment, Chart, Transition

MAX_BYTES = 2**20
MAX_DEPTH = 20
DATA_RANGE = range(-1000, 1001)

_SCXML = "http://www.w3.org/2005/07/scxml "
_QT_LAYOUT = "http://www.qt.io/2015/02/scxml-ext editorinfo"
_REASON = "urn:greenroom reason"
_SUBSET = {  # Each element's attributes, those among them that it needs, and its children.
    "scxml": ("version name initial datamodel", "", "datamodel state final"),
    "datamodel": ("", "", "data"),
    "data": ("id expr", "id expr", ""),
    "state": ("id initial", "id", "state transition onentry onexit"),
    "final": ("id", "id", "onentry"),
    "transition": ("event cond target", "event", "assign"),
    "onentry": ("", "", "assign"),
    "onexit": ("", "", "assign"),
    "assign": ("location expr", "location expr", ""),
}
_DEFAULTS = {("scxml", "binding", "early"), ("transition", "type", "external")}
"""Editors write these out, and they change nothing."""


@dataclass(slots=True, eq=False)
class _Element:
    tag: str
    attributes: dict[str, str]
    line: int
    parent: _Element | None
    children: list[_Element] = field(default_factory=list)

    def all(self, *tags: str) -> list[_Element]:
        return [child for child in self.children if child.tag in tags]

    def states(self) -> Iterator[_Element]:
        for child in self.all("state", "final"):
            yield child
            yield from child.states()

    def lineage(self) -> list[_Element]:
        """This element, then those around it."""
        return [self, *self.parent.lineage()] if self.parent else [self]


def read_chart(
    path: Path, scope: Scope, variables: Mapping[str, Range], check_event: Callable[[str], str]
) -> Chart:
    """Raises FileError with every mistake. `check_event` gives a fix for an unknown event."""
    compiler = _Compiler(path, scope, variables, check_event)
    chart = compiler.compile(_parse(path))
    if chart is None or compiler.problems:
        raise FileError(dict.fromkeys(compiler.problems))
    return chart


def _parse(path: Path) -> _Element:
    parser = expat.ParserCreate(namespace_separator=" ")
    stack = [_Element("", {}, 0, None)]

    def refusal(message: str, fix: str) -> FileError:
        return FileError([Problem(str(path), parser.CurrentLineNumber, "chart", message, fix)])

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(stack) > MAX_DEPTH:
            raise refusal(f"The chart is nested more than {MAX_DEPTH} deep.", "Flatten it.")
        parent = stack[-1] if len(stack) > 1 else None
        element = _Element(tag.removeprefix(_SCXML), attributes, parser.CurrentLineNumber, parent)
        if tag != _QT_LAYOUT or not parent:
            stack[-1].children.append(element)
        stack.append(element)

    def doctype(*_: object) -> None:
        raise refusal("A chart cannot have a <!DOCTYPE>.", "Remove it.")

    parser.StartElementHandler, parser.StartDoctypeDeclHandler = start, doctype
    parser.EndElementHandler = lambda tag: stack.pop()
    if path.stat().st_size > MAX_BYTES:
        raise refusal("The chart is larger than 1 MB.", "Split it into several charts.")
    try:
        parser.Parse(path.read_bytes(), True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        fix = "Close every element, and write < as &lt; inside a condition."
        raise refusal(f"This cannot be read as XML: {error}.", fix) from None
    return stack[0].children[0]


class _Compiler:
    def __init__(
        self,
        path: Path,
        scope: Scope,
        variables: Mapping[str, Range],
        check_event: Callable[[str], str],
    ) -> None:
        self.path = path
        self.scope = replace(scope, names=dict(scope.names))
        self.locations = {name: (name, declared) for name, declared in variables.items()}
        self.check_event = check_event
        self.states: dict[str, _Element] = {}
        self.numbers: dict[_Element, int] = {}
        self.problems: list[Problem] = []

    def _report(self, element: _Element, message: str, fix: str, code: str = "chart") -> None:
        self.problems.append(Problem(str(self.path), element.line, code, message, fix))

    def compile(self, root: _Element) -> Chart | None:
        if not self._keep_to_subset(root, ["scxml"]):
            return None
        for state in root.states():
            if self.states.setdefault(state.attributes["id"], state) is not state:
                message = f"There are two states called '{state.attributes['id']}'."
                self._report(state, message, "Rename one of them.", "duplicate")
        if not self.states:
            self._report(root, "The chart has no state.", 'Add a <state id="idle"/>.')
            return None
        name = root.attributes.get("name", self.path.stem)
        data = dict(self._data(name, item) for m in root.all("datamodel") for item in m.children)
        leaves = [state for state in self.states.values() if not state.all("state")]
        table = {leaf.attributes["id"]: tuple(self._row(name, leaf)) for leaf in leaves}
        first = self._innermost(root)
        entry = self._handlers("onentry", first.lineage()[::-1])
        return Chart(name, str(self.path), first.attributes["id"], entry, data, table)

    def _keep_to_subset(self, element: _Element, allowed: list[str]) -> bool:
        tag = element.tag
        if tag not in allowed:
            fix = f"Here a chart can have: {', '.join(allowed) or 'no element'}."
            self._report(element, f"<{tag.split()[-1]}> is not supported here.", fix, "unsupported")
            return False
        attributes, needed, children = (names.split() for names in _SUBSET[tag])
        for name, value in element.attributes.items():
            # Attributes in other namespaces, such as an editor's layout, change nothing.
            if name not in attributes and " " not in name and (tag, name, value) not in _DEFAULTS:
                message = f"The attribute '{name}' of <{tag}> is not supported."
                self._report(element, message, suggest(name, attributes), "unsupported")
        missing = [name for name in needed if not element.attributes.get(name, "").strip()]
        for name in missing:
            message = f"<{tag}> without '{name}' is not supported."
            self._report(element, message, f'Add {name}="…".', "unsupported")
        element.children = [c for c in element.children if self._keep_to_subset(c, children)]
        return not missing

    def _data(self, chart: str, element: _Element) -> tuple[str, Range]:
        id, start = element.attributes["id"], element.attributes["expr"].strip()
        if id in self.scope.names:
            self._report(element, f"The name '{id}' is already in use.", "Rename it.", "duplicate")
        if re.fullmatch(r"-?[0-9]{1,3}", start):
            declared = Range(int(start), DATA_RANGE)
        else:
            declared = Range(start.lower() == "true", (False, True))
            if start.lower() not in ("true", "false"):
                fix = "Start it at true, false or a whole number of up to three digits."
                self._report(element, f"'{id}' cannot start at {start}.", fix)
        self.locations[id] = (f"{chart}.{id}", declared)
        self.scope.names[id] = (Variable(f"{chart}.{id}"), declared.kind)
        return self.locations[id]

    def _expression(self, element: _Element, attribute: str, kind: Kind) -> Condition:
        try:
            return parse_condition(element.attributes[attribute], self.scope, kind)
        except ConditionError as error:
            for code, message, fix in error.mistakes:
                self._report(element, message, fix, code)
            return NEVER

    def _assignments(self, parent: _Element) -> Iterator[Assignment]:
        for element in parent.children:
            location = element.attributes["location"]
            if location in self.locations:
                variable, declared = self.locations[location]
                value = self._expression(element, "expr", declared.kind)
                yield Assignment(variable, value, declared)
            else:
                message = f"There is no variable or data called '{location}'."
                self._report(element, message, suggest(location, self.locations), "unknown-name")

    def _handlers(self, tag: str, states: list[_Element]) -> tuple[Assignment, ...]:
        return tuple(a for state in states for h in state.all(tag) for a in self._assignments(h))

    def _named(self, element: _Element, attribute: str, within: _Element) -> _Element | None:
        name = element.attributes[attribute]
        if name in self.states and within in self.states[name].lineage()[1:]:
            return self.states[name]
        choices = [state.attributes["id"] for state in within.states()]
        message = f"'{name}' is not a state that {attribute} can name."
        self._report(element, message, suggest(name, choices), "unknown-name")
        return None

    def _innermost(self, state: _Element) -> _Element:
        named = self._named(state, "initial", state) if "initial" in state.attributes else None
        inner = named or next(state.states(), None)
        return self._innermost(inner) if inner else state

    def _row(self, chart: str, leaf: _Element) -> Iterator[Transition]:
        for source in leaf.lineage():
            for element in source.all("transition"):
                attributes = element.attributes
                condition = (
                    self._expression(element, "cond", bool) if "cond" in attributes else None
                )
                target, assignments = self._route(leaf, source, element)
                reason = attributes.get(_REASON, "")
                origin = chart, self.numbers.setdefault(element, len(self.numbers))
                for written in attributes["event"].split():
                    event = written.removesuffix(".*").removesuffix(".")
                    if fix := self.check_event(event):
                        message = f"The event '{event}' never happens."
                        self._report(element, message, fix, "unknown-name")
                    yield Transition(
                        event, condition, target, assignments, reason, element.line, origin
                    )

    def _route(
        self, leaf: _Element, source: _Element, element: _Element
    ) -> tuple[str, tuple[Assignment, ...]]:
        own, root = tuple(self._assignments(element)), leaf.lineage()[-1]
        target = self._named(element, "target", root) if "target" in element.attributes else None
        if target is None:
            return leaf.attributes["id"], own
        # Every state below the nearest one that properly holds both ends is left or entered.
        common = next(state for state in source.lineage()[1:] if state in target.lineage()[1:])
        arrival = self._innermost(target)
        left = leaf.lineage()[: leaf.lineage().index(common)]
        entered = arrival.lineage()[: arrival.lineage().index(common)][::-1]
        assignments = self._handlers("onexit", left) + own + self._handlers("onentry", entered)
        return arrival.attributes["id"], assignments
