"""What each mark and each change of a variable needs, as a condition. It may ask too little.

    told(van.driver)  needs  asking(van.driver) and offered(anonymity) and compliance != adversarial

Whatever the engine can do is allowed here, so what cannot happen here cannot happen at all.
Besides the engine's marks there are five kinds that exist only in this account:

    do(offer:anonymity)   the player spends a turn on this act, in so many words or by a yes
    asking(van.driver)    a question about the fact is under discussion
    probing(van.driver)   the same, but not by a confrontation that succeeds: it can draw a lie
    in(3 waiting)         the author's chart number 3 is in this state
    took(3 waiting 0)     it has taken that state's first transition
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from greenroom.character import Value
from greenroom.domain.conditions import Constant, Mark, Node, Not, Offset, Variable
from greenroom.domain.knowledge import COUNTS, QUALITY, Act, Effect, Fact
from greenroom.manager.behaviours import BEHAVIOURS, builtin_chart
from greenroom.manager.chart import MOVE, Assignment, Chart, Transition
from greenroom.manager.machine import Manager
from greenroom.manager.moves import MOVES
from greenroom.manager.prover.logic import TRUE, every, implies_verdict, may_hold, reads, some
from greenroom.manager.state import InformationState
from greenroom.manager.turn import COUNTED

UNLIMITED = 10**9
DO = "do("


class Change(NamedTuple):
    """One way in which a variable changes: by `amount`, to `value`, or to who knows what."""

    trigger: str
    often: Literal["once", "each turn", "freely"]
    amount: int | None = None
    value: Value | None = None
    reads: tuple[str, ...] = ()


class Custom(NamedTuple):
    """A transition in one of the author's charts."""

    chart: int
    transition: Transition
    took: Mark
    ready: Node


def permitted(fact: Fact) -> Node:
    """Every `tell_when` on the fact holds."""
    return every(*(secret.tell_when.tree for secret in fact.secrets))


def asking(fact: Fact) -> Mark:
    return Mark(f"asking({fact.id})")


def probing(fact: Fact) -> Mark:
    return Mark(f"probing({fact.id})")


def is_builtin(chart: Chart) -> bool:
    return chart.name in BEHAVIOURS and chart is builtin_chart(chart.name)


class Causes:
    def __init__(self, manager: Manager, *, plain: bool = False) -> None:
        """`plain` covers the built-in charts alone, which can guide a search but not prove."""
        self.manager = manager
        self._running = list(map(builtin_chart, BEHAVIOURS)) if plain else manager.charts
        self.domain = domain = manager.domain
        self.ranges: dict[str, Sequence[Any]] = dict.fromkeys(COUNTS, range(UNLIMITED))
        for declared in (domain.variables, {"quality": QUALITY}, *(c.data for c in manager.charts)):
            self.ranges |= {name: each.values for name, each in declared.items()}
        self.ways: defaultdict[str, list[Node]] = defaultdict(list)
        """For each mark, the conditions of which one must have held for it to be made."""
        self.changes: defaultdict[str, list[Change]] = defaultdict(list)
        self.slips: defaultdict[str, list[Node]] = defaultdict(list)
        """For each fact, the ways of telling it that do not consult its secrets."""
        self.custom: list[Custom] = []
        self._spoken = {MOVE + act.event: act for act in domain.character_acts.values()}
        self._own = [i for i, chart in enumerate(self._running) if not is_builtin(chart)]
        events = {t.event for i in self._own for r in manager.charts[i].table.values() for t in r}
        self.one_answer = not events & {MOVE + "assert", MOVE + "assert-lie"}
        """Each question gets at most one fact or lie for an answer."""
        self._answering = [
            index for index, chart in enumerate(manager.charts) if chart.name == "question-answer"
        ]
        self._player()
        self._charts()

    @cached_property
    def plain(self) -> Causes:
        return Causes(self.manager, plain=True)

    def holding(self, state: InformationState) -> frozenset[str]:
        """The state's marks, with those of this account that hold in it."""
        extra = [f"in({index} {state.charts[index]})" for index in self._own]
        if state.question and (not self.one_answer or self.is_pending(state)):
            facts = self.about(state.question)
            extra += (kind(fact).name for fact in facts for kind in (asking, probing))
        return state.marks.union(extra) if extra else state.marks

    def is_pending(self, state: InformationState) -> bool:
        return any(state.charts[index] != "resolved" for index in self._answering)

    def about(self, act: str) -> list[Fact]:
        """The facts that may answer this act of the player's."""
        question = self.domain.player_acts[act]
        if question.fact:
            return [question.fact]
        facts = question.topic.facts if question.topic and question.type == "whq" else ()
        return [fact for fact in facts if fact.volunteer]

    def deeds(self, act: Act) -> list[str]:
        """The `do` marks that this act may stand for. One turn stands for one of them."""
        if act.id == "whq:goal":
            return [f"do(whq:goal {name})" for name in self.domain.spec.goals] or ["do(whq:goal)"]
        if act.fact and act.type == "ynq" and not self._own:
            return [f"do(whq:{act.fact.id})"]
        if act.fact and act.type == "confront":
            return [f"do({act.id})", f"do(whq:{act.fact.id})"]
        if act.type == "whq" and not act.fact and self.one_answer:
            return [f"do({act.id})", *(f"do(whq:{fact.id})" for fact in self.about(act.id))]
        return [f"do({act.id})"]

    def heard(self, act: Act) -> Node:
        return some(*map(Mark, self.deeds(act)))

    def listened_for(self, transition: Transition) -> list[Act]:
        acts = self.domain.player_acts.values()
        return [act for act in acts if transition.matches(f"player.{act.event}")]

    def _effect(self, trigger: str, effect: Effect, often: Any = "once") -> None:
        for name, change in effect:
            how: dict[str, Any] = {"amount" if type(change) is int else "value": change}
            self.changes[name].append(Change(trigger, often, **how))

    def _player(self) -> None:
        for act in self.domain.player_acts.values():
            deed, ground = Mark(self.deeds(act)[0]), self._ground(act)
            if act.fact or not self.one_answer:
                for fact in self.about(act.id):
                    if deed not in self.ways[asking(fact).name]:
                        self.ways[asking(fact).name].append(deed)
                        self.ways[probing(fact).name] += [deed] * (act.type != "confront")
            if act.mark and (way := every(deed, ground)) not in self.ways[act.mark]:
                self.ways[act.mark].append(way)
                effect = act.effect + (((COUNTED[act.type], 1),) if act.type in COUNTED else ())
                if act.type == "insult":
                    self._effect(deed.name, effect, "each turn")
                else:
                    self._effect(act.mark, effect)
                if act.type == "answer":
                    self.ways[f"answered({act.subject.partition('.')[0]})"].append(Mark(act.mark))
        for name in self.domain.spec.proposals:
            refusal = some(Mark("do(reject)"), Mark("do(no)"))
            self.ways[f"rejected({name})"].append(every(refusal, Mark(f"proposed({name})")))
        for fact in self.domain.facts.values():
            self._effect(fact.told, fact.effect)
        for initiative in self.domain.initiatives:
            self._effect(initiative.mark, initiative.effect)
            for id in initiative.acts:
                self._say(self.domain.character_acts[id], Mark(initiative.mark))
            if initiative.volunteer:
                self.ways[initiative.volunteer.told].append(Mark(initiative.mark))

    def _ground(self, act: Act) -> Node:
        if act.type == "response-offer":
            return Mark(f"proposed({act.subject})")
        if act.type == "answer":
            question = act.subject.partition(".")[0]
            return every(Mark(f"posed({question})"), Not(Mark(f"answered({question})")))
        if act.type == "confront" and (fact := act.fact):
            return every(Mark(f"told({fact.evidence})"), Mark(fact.lied), Not(Mark(fact.told)))
        return TRUE

    def _charts(self) -> None:
        builtin: dict[str, None] = {}
        for index, chart in enumerate(self._running):
            for state, row in chart.table.items():
                for place, transition in enumerate(row):
                    if index in self._own:
                        self._transition(index, state, place, transition)
                    elif transition.event.startswith(MOVE):
                        builtin[transition.event] = None
        for event in builtin:
            self._move(event, TRUE, None)

    def _transition(self, index: int, state: str, place: int, transition: Transition) -> None:
        condition = transition.condition.tree if transition.condition else TRUE
        if not may_hold(condition, self.ranges):
            return
        took = Mark(f"took({index} {state} {place})")
        ready = every(Mark(f"in({index} {state})"), condition, some(*self._events(transition)))
        self.custom.append(Custom(index, transition, took, ready))
        self.ways[took.name].append(ready)
        self.ways[f"in({index} {transition.target})"].append(took)
        for assignment in transition.assignments:
            self.changes[assignment.variable].append(_change(took.name, assignment))
        if transition.event.startswith(MOVE):
            self._move(transition.event, ready, condition)

    def _events(self, transition: Transition) -> Iterator[Node]:
        if transition.event in ("*", "player", "said") or transition.event.startswith(MOVE):
            yield TRUE
            return
        yield from map(self.heard, self.listened_for(transition))
        for act in self.domain.character_acts.values():
            if transition.matches(f"said.{act.event}"):
                yield Mark(mark) if (mark := mark_of(act)) else TRUE

    def _move(self, event: str, ready: Node, condition: Node | None) -> None:
        """`condition` is None for a built-in chart, which keeps to the verdict."""
        domain, move = self.domain, event.removeprefix(MOVE)
        if move == "assert":
            safe = condition is None or implies_verdict(condition, "truth", self.ranges)
            for fact in domain.facts.values():
                way = every(asking(fact), ready)
                self.ways[fact.told].append(every(way, permitted(fact)) if safe else way)
                self.slips[fact.id] += [] if safe else [way]
        elif move == "assert-lie":
            safe = condition is None or implies_verdict(condition, "lie", self.ranges)
            for fact in (fact for fact in domain.facts.values() if fact.lie):
                wishes = (every(Not(s.tell_when.tree), s.lie_when.tree) for s in fact.secrets)
                wish = every(Not(Mark(fact.told)), some(*wishes)) if safe else TRUE
                self.ways[fact.lied].append(every(probing(fact), ready, wish))
        elif move == "offer":
            for name in domain.spec.proposals:
                act = domain.character_acts[f"offer:{name}"]
                self._say(act, every(Mark(f"do(elicit-offer:{name})"), ready, act.when.tree))
        elif move == "goal":
            earlier: Node = TRUE
            for name in domain.spec.goals:
                wanted = Mark(f"do(whq:goal {name})") if condition is None else ready
                self.ways[f"raised({name})"].append(every(wanted, earlier))
                earlier = Mark(f"raised({name})")
        elif move in ("initiative", "end"):
            for due in (due for due in domain.initiatives if due.ends == (move == "end")):
                needs = [due.when.tree, *(domain.character_acts[id].when.tree for id in due.acts)]
                if told := due.volunteer:
                    needs += [Not(Mark(told.told)), permitted(told)]
                self.ways[due.mark].append(every(ready, *needs))
        elif move not in MOVES and (fixed := self._spoken.get(event)):
            self._say(fixed, ready)
            if fixed.fact and fixed.type == "assert":
                self.slips[fixed.fact.id].append(ready)

    def _say(self, act: Act, way: Node) -> None:
        if mark := mark_of(act):
            self.ways[mark].append(way)


def mark_of(act: Act) -> str | None:
    """What is remembered of one of the character's acts."""
    if act.fact:
        return act.fact.lied if act.type == "assert-lie" else act.fact.told
    return act.mark


def _change(trigger: str, assignment: Assignment) -> Change:
    match assignment.value.tree:
        case Constant(value):
            return Change(trigger, "freely", value=assignment.range.clamp(value))
        case Offset(Variable(name), amount) if name == assignment.variable:
            return Change(trigger, "freely", amount=amount)
        case tree:
            return Change(trigger, "freely", reads=tuple(reads(tree)))
