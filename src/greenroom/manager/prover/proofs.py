"""The questions that can be put to the prover."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, product

from greenroom.character import Value
from greenroom.domain.conditions import Mark, Node, Not
from greenroom.domain.knowledge import Act, Fact
from greenroom.manager.chart import Transition
from greenroom.manager.machine import Manager
from greenroom.manager.prover.causes import DO, Causes, permitted
from greenroom.manager.prover.following import make_plan
from greenroom.manager.prover.goals import Answer, Goal, Route, marked
from greenroom.manager.prover.graph import Graph, View
from greenroom.manager.prover.logic import every, may_hold, some
from greenroom.manager.prover.search import Search, Variables, within_reach
from greenroom.manager.turn import Turn

BUDGET = 300_000
"""The work allowed for one question, in turns of the engine. It halves each time it runs out."""
GLANCE = 100
"""A question that can lead only to a warning gets one part in this many."""


class Prover:
    def __init__(self, manager: Manager, budget: int = BUDGET) -> None:
        self.manager, self.budget = manager, budget
        self._glance = budget // GLANCE
        self.causes = Causes(manager)
        variables = manager.domain.variables
        self.constants = [name for name in variables if not self.causes.changes.get(name)]
        """The variables that nothing in a conversation changes."""
        self.conditions = [name for name in self.constants if variables[name].kind is not int]
        """Those of them that an experimenter is taken to set."""
        self._rough: dict[str, tuple[str, ...]] = {}

    def reach(self, fact: Fact) -> Answer:
        """The shortest route to the telling of a fact, under the defaults if there is one."""
        goal = marked(fact.told)
        usual = self._search(goal, [], self.budget, quality=False, shortest=True)
        for quality in (False, True):
            if usual.possible is not False:
                break
            usual = self._search(goal, self.conditions, self.budget, quality=quality, shortest=True)
        if usual.possible is None:
            wider = self.find(goal, self.conditions)
            return wider if wider.possible else usual
        return usual

    def leak(self, fact: Fact) -> Answer:
        """A route on which a fact is first told while a `tell_when` on it does not hold."""
        barred = every(Not(permitted(fact)), Not(Mark(fact.told)))
        slips = [every(slip, barred) for slip in self.causes.slips.get(fact.id, ())]
        needs = some(*(slip for slip in slips if may_hold(slip, self.causes.ranges)))
        goal = Goal(needs, during=lambda turn, transition, act: is_leak(fact, turn, act))
        usual = self._search(goal, [], self.budget // 4, quality=False, shortest=True)
        return usual if usual.possible else self.find(goal, self.manager.domain.variables)

    def find(self, goal: Goal, free: Collection[str], budget: int | None = None) -> Answer:
        """Some route to a goal, with any quality and the `free` variables started anywhere."""
        budget = self.budget if budget is None else budget
        return self._search(goal, free, budget, quality=True, shortest=False)

    def never(self, mark: str) -> bool:
        """Whether a short search proves that this never happens."""
        return self.find(marked(mark), self.conditions, self._glance).possible is False

    def rough_route(self, mark: str) -> tuple[str, ...]:
        """Acts that are likely to bring a mark about, be it the engine's or the graph's."""
        if mark not in self._rough:
            view = View(Graph(self.causes, [Mark(mark)], ()), self.manager.begin())
            plan = make_plan(view, None)
            acts = plan.acts if plan else []
            if plan and (plan.fragile or view.waits) and not mark.startswith((DO, "took(")):
                route = self.find(marked(mark), (), self._glance).route
                acts = route.acts if route else acts
            self._rough[mark] = tuple(acts)
        return self._rough[mark]

    def may_happen(self, conditions: Sequence[Node], free: Collection[str]) -> list[bool]:
        """False for each condition that certainly never holds. It takes no search."""
        within = within_reach(self.causes, conditions, self.manager.begin(), {"quality", *free})
        ranges = self.causes.ranges
        return [may and may_hold(c, ranges) for c, may in zip(conditions, within, strict=True)]

    def culprit(self, fact: Fact, route: Route) -> tuple[str, int]:
        """The file and line of the transition that leaks a fact on this route."""
        found: list[Transition] = []

        def note(turn: Turn, transition: Transition, act: Act) -> bool:
            found.extend([transition] if is_leak(fact, turn, act) else [])
            return False

        state, goal = self.manager.begin(route.variables), Goal(some(), during=note)
        for play in route.plays:
            state = goal.play(self.manager, state, play)[0]
        index = next(custom.chart for custom in self.causes.custom if custom.transition in found)
        return self.manager.charts[index].file, found[0].line

    def _search(
        self, goal: Goal, free: Collection[str], budget: int, *, quality: bool, shortest: bool
    ) -> Answer:
        search = Search(self.causes, goal, budget, quality=quality)
        answer = search.run(self._settings(search, free), shortest=shortest)
        if answer.possible is None and budget == self.budget:
            # What depends on a hard question is hard too, and the whole check must end.
            self.budget = max(self.budget // 2, self._glance)
        return answer

    def _settings(self, search: Search, free: Collection[str]) -> Iterator[Variables]:
        """Every start that could matter, those nearest to the defaults first."""
        yield {}
        if not free or not self.may_happen([search.goal.needs], free)[0]:
            return
        # What a chart copies into its data as it starts matters too.
        copies = any(chart.entry for chart in self.manager.charts)
        declared = self.manager.domain.variables
        names = [name for name in free if copies or name in search.slice.names]
        for size in range(1, len(names) + 1):
            for changed in combinations(names, size):
                choices: list[Sequence[Value]] = [declared[name].values for name in changed]
                for choice in choices:
                    search.budget.spend(len(choice) / 100)
                for values in product(*choices):
                    variables = dict(zip(changed, values, strict=True))
                    if all(value != declared[name].start for name, value in variables.items()):
                        yield variables


def is_leak(fact: Fact, turn: Turn, act: Act) -> bool:
    first = act.id in fact.truths and fact.told not in turn.marks
    return first and not all(secret.tell_when.holds(turn) for secret in fact.secrets)
