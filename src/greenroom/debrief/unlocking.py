"""What would have brought out a secret that was missed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from greenroom.domain.conditions import (
    All,
    Compare,
    Constant,
    Either,
    Mark,
    Node,
    Variable,
    compile_node,
    walk,
)
from greenroom.domain.knowledge import Act, Fact, in_words
from greenroom.domain.sentences import sentence, simplify
from greenroom.manager import InformationState, Manager
from greenroom.manager.policy import barrier
from greenroom.manager.prover import Prover

MAX_LEVERS = 4


class Unlocking:
    def __init__(self, manager: Manager) -> None:
        self._domain = manager.domain
        self.constants = frozenset(Prover(manager).constants)
        """The variables that nothing in a conversation changes."""
        self._reach: dict[tuple[object, ...], bool] = {}
        self._marked = {act.mark: act for act in manager.domain.player_acts.values() if act.mark}

    def within_reach(self, fact: Fact, start: InformationState) -> bool:
        """False if the variables that were fixed at the start rule it out."""
        key = (fact.id, *(start.values[name] for name in self.constants))
        if key not in self._reach:
            self._reach[key] = self._needed(fact, start, fixed_only=True) != Constant(False)
        return self._reach[key]

    def explain(
        self,
        fact: Fact,
        states: Sequence[InformationState],
        name: Callable[[Fact], str],
        *,
        examples: bool,
    ) -> list[str]:
        """`examples` quotes the author's `hear` lists, which can give a secret away."""
        last = states[-1]
        if not self.within_reach(fact, states[0]):
            return ["It could not be unlocked in this conversation, and does not count."]
        if barrier(fact, last) is None:
            closed = [turn for turn, state in enumerate(states) if barrier(fact, state)]
            since = f"after turn {closed[-1] + 1}" if closed else "from the start"
            return [f"It was there for the asking {since}."]
        needed = self._needed(fact, last, fixed_only=False)
        advice = [f"It comes out, when asked for, once {sentence(needed, self._domain, name)}."]
        leaves = dict.fromkeys(_leaves(needed))
        acts = [self._marked.get(node.name) for node in leaves if isinstance(node, Mark)]
        if examples and (
            quotes := [f"“{act.examples[0]}”" for act in acts if act and act.examples]
        ):
            advice.append(f"For example: {' '.join(quotes)}")
        for node in leaves:
            advice += self._levers(node, last) if isinstance(node, Compare) else []
        return advice

    def _needed(self, fact: Fact, state: InformationState, *, fixed_only: bool) -> Node:
        """The fact's `tell_when`, less the parts that are settled."""

        def unsettled(node: Node) -> Node:
            if isinstance(node, All | Either):
                return type(node)(tuple(map(unsettled, node.operands)))
            read = [each for each in walk(node) if isinstance(each, Variable | Mark)]
            holds = bool(compile_node(node)(state))
            fixed = all(each.name in self.constants for each in read)
            return Constant(holds) if fixed or (holds and not fixed_only) else node

        whole = simplify(All(tuple(secret.tell_when.tree for secret in fact.secrets)))
        return simplify(unsettled(whole))

    def _levers(self, comparison: Compare, state: InformationState) -> list[str]:
        """Where a number stood, and what the player had not yet done to move it."""
        left, sign = comparison.left, comparison.sign
        if not isinstance(left, Variable) or sign[0] not in "<>":
            return []
        wanted = 1 if sign[0] == ">" else -1

        def helps(act: Act) -> bool:
            change = dict(act.effect).get(left.name, 0)
            return act.fact is None and act.mark not in state.marks and wanted * int(change) > 0

        ways = [act.gloss for act in self._domain.player_acts.values() if helps(act)][:MAX_LEVERS]
        moves = f" It {'rises' if wanted > 0 else 'falls'} if the player: " if ways else ""
        listed = "; ".join(way[0].lower() + way[1:] for way in ways) + "." * bool(ways)
        name = in_words(left.name).capitalize()
        return [f"{name} stood at {state.values[left.name]}.{moves}{listed}"]


def _leaves(node: Node) -> Iterator[Node]:
    if isinstance(node, All | Either):
        for operand in node.operands:
            yield from _leaves(operand)
    else:
        yield node
