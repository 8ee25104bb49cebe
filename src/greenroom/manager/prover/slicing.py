"""The part of a character that a goal depends on: the acts to try, and what tells states apart.

The search runs the real `step` on real states. Two states with one key lead to the goal in the
same ways, so only one is followed. Of the acts that touch nothing in the slice, one of each kind
is still tried, since it can pass a turn, drop a question or move a chart.

A slice is as wide as the charts make it necessary:

    plain    only the built-in answers matter
    lively   an initiative or an author's chart matters, and so does all that can interrupt
    whole    an author's chart listens to the character or consults the verdict, so all matters
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator

from greenroom.domain.conditions import Compare, Constant, Node, Situation, Variable, walk
from greenroom.domain.knowledge import COUNTS, Act, Fact, Secret, Topic
from greenroom.manager.chart import MOVE, Transition
from greenroom.manager.moves import MOVES
from greenroom.manager.policy import said_mark
from greenroom.manager.prover.causes import DO, UNLIMITED, Causes, asking, is_builtin, probing
from greenroom.manager.prover.logic import reads
from greenroom.manager.state import InformationState

# `repeat` changes nothing, and `tell-more` is always heard as some other act.
_REDUNDANT = ("repeat", "tell-more")
_BLIND = (
    "ack asserted-all refuse-answer reject response-offer response-threat response-compliment "
    "response-insult"
).split()
"""The moves that depend on nothing but the act just heard."""
_INERT = (
    "remark greeting response-thanks response-apology pre-closing yes no accept repeat-self "
    "offtopic giveup-repair repeat-back response-assert response-answer response-accept "
    "response-reject"
).split() + _BLIND
"""The moves that leave no trace in the state or in a built-in chart."""
_PREFERRED = ("ack", "thanks", "closing")


class Slice:
    def __init__(self, causes: Causes, goal: Iterable[Node], *, whole: bool = False) -> None:
        self.causes, self.domain = causes, causes.domain
        self.names: set[str] = set()
        """The marks and variables that matter."""
        self.facts: set[str] = set()
        self.topics: set[str] = set()
        """Those whose open question matters."""
        self.charts: set[int] = set()
        self.lively, self.whole = False, whole
        self._trees: list[Node] = []
        self._todo: list[str] = []
        self._owners = {
            name: fact
            for fact in self.domain.facts.values()
            for name in (fact.told, fact.lied, f"asked({fact.id})")
        } | {kind(f).name: f for f in self.domain.facts.values() for kind in (asking, probing)}
        for tree in goal:
            self._read(tree)
        self._close()
        self.acts = self._acts()
        self._caps = [(name, self._cap(name)) for name in sorted(self.names & set(causes.ranges))]

    def key(self, state: InformationState, *, quality: bool) -> Hashable:
        """With `quality`, it can be given afresh at every turn and need not be remembered."""
        values = [
            min(state.values[name], cap) if cap else state.values[name]
            for name, cap in self._caps
            if not (quality and name == "quality")
        ]
        if self.whole:
            control: Hashable = state.charts, state.topic, state.question, state.awaiting
        else:
            pending = self.causes.is_pending(state) and self._matters(state.question)
            proposal = state.awaiting and f"rejected({state.awaiting[6:]})" in self.names
            control = (
                tuple([state.charts[index] for index in self.charts]),
                pending and state.question,
                state.awaiting if self.lively or proposal else None,
                state.topic if self._repairs else None,
            )
        return state.marks & self.names, tuple(values), control

    def _matters(self, question: str | None) -> bool:
        act = self.domain.player_acts[question or "unknown"]
        if act.fact:
            return act.fact.id in self.facts
        return act.type == "whq" and act.subject in self.topics

    def _read(self, tree: Node) -> None:
        self._trees.append(tree)
        self._todo += reads(tree)

    def _close(self) -> None:
        domain, causes, charts = self.domain, self.causes, self.causes.manager.charts
        self._todo += (due.mark for due in domain.initiatives if due.ends)
        for custom in causes.custom:
            if self.whole or _move(custom.transition) not in ("", *_INERT):
                self._chart(custom.chart)
        builtin = {chart.name for chart in charts if is_builtin(chart)}
        before = -1
        while before < len(self.names):
            before = len(self.names)
            while self._todo:
                self._add(self._todo.pop())
            speaks = (due.mark in self.names and not due.ends for due in domain.initiatives)
            self.lively = self.whole or bool(self.charts) or any(speaks)
            # A goodbye holds an initiative back as well as a repair does, and needs no memory.
            self._repairs = self.lively and (bool(self.charts) or "closing" not in builtin)
            self._widen()
            while self._todo:
                self._add(self._todo.pop())
        if self._repairs:
            for index, chart in enumerate(charts):
                if chart.name == "repair":
                    self.charts.add(index)
                    self.names.update(chart.data)

    def _widen(self) -> None:
        domain = self.domain
        if self.lively:
            self._todo += (due.mark for due in domain.initiatives)
            self._todo += (f"proposed({name})" for name in domain.spec.proposals)
        if self.whole:
            self._todo += (f"posed({name})" for name in domain.spec.questions)
            for act in domain.player_acts.values():
                if act.mark and act.type in ("answer", "response-offer"):
                    self._todo.append(act.mark)
            self._todo += (f"raised({name})" for name in domain.spec.goals)
            self._todo += (said_mark(act) for fact in domain.facts.values() for act in fact.truths)
            for custom in self.causes.custom:
                self._chart(custom.chart)
        for fact in domain.facts.values():
            if self.lively and any(secret.elicit for secret in fact.secrets):
                self._fact(fact)
        # An open question does nothing that a direct one cannot, but for leaving no `asked` mark.
        spare = len(self.facts) < len(domain.facts) and not self.charts
        for topic in domain.topics.values():
            touched = any(fact.id in self.facts for fact in topic.facts)
            asked = any(f"asked({fact.id})" in self.names for fact in topic.facts)
            secret = topic.secret and (touched or self.lively)
            if self.whole or secret or (touched and (asked or not spare)):
                self._topic(topic)

    def _add(self, name: str) -> None:
        if name in self.names:
            return
        self.names.add(name)
        if name in self._owners:
            self._fact(self._owners[name])
        elif name.startswith(("in(", "took(")):
            self._chart(int(name.partition("(")[2].split()[0]))
        for way in self.causes.ways.get(name, ()):
            self._read(way)
        for change in self.causes.changes.get(name, ()):
            self._todo += (change.trigger, *change.reads)

    def _fact(self, fact: Fact) -> None:
        if fact.id not in self.facts:
            self.facts.add(fact.id)
            self._todo += (fact.told, fact.lied, asking(fact).name)
            for secret in fact.secrets:
                self._secret(secret)

    def _topic(self, topic: Topic) -> None:
        if topic.id not in self.topics:
            self.topics.add(topic.id)
            for fact in topic.facts:
                self._fact(fact)
            if topic.secret:
                self._secret(topic.secret)

    def _secret(self, secret: Secret) -> None:
        self._read(secret.tell_when.tree)
        self._read(secret.lie_when.tree)
        self._todo += [secret.given] if secret.given else []

    def _chart(self, index: int) -> None:
        if index in self.charts:
            return
        self.charts.add(index)
        for custom in (custom for custom in self.causes.custom if custom.chart == index):
            transition = custom.transition
            self._todo.append(custom.took.name)
            move, trees = _move(transition), [each.value.tree for each in transition.assignments]
            self.whole |= transition.event.split(".")[0] in ("said", "*")
            self.whole |= transition.event.removeprefix(MOVE) in MOVES and move not in _BLIND
            parts = (part for tree in (custom.ready, *trees) for part in walk(tree))
            if situations := {part.name for part in parts if isinstance(part, Situation)}:
                self._consult(transition, situations)

    def _consult(self, transition: Transition, situations: set[str]) -> None:
        """The verdict on a question just heard depends on that question's facts alone."""
        acts = self.causes.listened_for(transition)
        narrow = acts and all(act.type in ("whq", "ynq") and act.topic for act in acts)
        self.whole |= not narrow or bool(situations & {"grounding_due", "repeating"})
        for act in acts:
            if act.topic:
                self._topic(act.topic)

    def _acts(self) -> list[str]:
        own = [c.transition for c in self.causes.custom if c.chart in self.charts]
        chosen: dict[Hashable, str] = {}
        for act in self.domain.player_acts.values():
            if act.id not in _REDUNDANT:
                chosen.setdefault(self._kind(act, own), act.id)
        return sorted(chosen.values(), key=lambda id: (id not in _PREFERRED, ":" not in id))

    def _kind(self, act: Act, own: list[Transition]) -> Hashable:
        """Acts of one kind do the same to the slice."""
        event = f"player.{act.event}"
        listeners = tuple(transition.matches(event) for transition in own)
        if self.whole or not act.subject:
            return act.id
        if act.fact and act.fact.id in self.facts:
            return act.type.replace("ynq", "whq"), act.fact.id, listeners
        deeds = (deed for deed in self.causes.deeds(act) if deed.startswith(DO + act.id))
        if self._matters(act.id) or (not act.topic and any(d in self.names for d in deeds)):
            return act.id
        topic = act.topic.id if self._repairs and act.topic else bool(act.topic)
        return act.type.replace("ynq", "whq"), bool(act.fact), topic, listeners

    def _cap(self, name: str) -> int | None:
        """For a number that only ever rises or is reset: the value past which all are alike."""
        changes = self.causes.changes.get(name, ())
        falls = any(change.reads or (change.amount or 0) < 0 for change in changes)
        copied = any(name in c.reads for each in self.causes.changes.values() for c in each)
        if falls or copied or not (name in COUNTS or changes):
            return None
        if not isinstance(self.causes.ranges[name], range):
            return None
        return max([0, *self._compared_with(name)]) + 1

    def _compared_with(self, name: str) -> Iterator[int]:
        for part in (part for tree in self._trees for part in walk(tree)):
            if isinstance(part, Compare) and Variable(name) in (part.left, part.right):
                for side in (part.left, part.right):
                    if isinstance(side, Constant):
                        yield int(side.value)
                    elif isinstance(side, Variable) and side.name != name:
                        yield self._highest(side.name)

    def _highest(self, name: str) -> int:
        if name in ("offers", "threats", "compliments"):
            return len(self.causes.changes.get(name, ()))
        return min(UNLIMITED, int(self.causes.ranges[name][-1]))


def _move(transition: Transition) -> str:
    """The type of act that a transition speaks, if it speaks."""
    return transition.event.split(".")[1] if transition.event.startswith(MOVE) else ""
