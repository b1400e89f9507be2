"""Getting armies across a cluster when each may move only one step.

A country that receives armies can send on as many of its own, so the most that arrive are a maximum flow.
A turn can need dozens of them, and NetworkX takes six times as long over each.
"""

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence

from agentchess.risk.actions import Fortify
from agentchess.risk.percept import Percept

Graph = Mapping[int, Sequence[int]]


def shortest_paths(graph: Graph, source: int) -> dict[int, tuple[int, ...]]:
    paths: dict[int, tuple[int, ...]] = {source: (source,)}
    for here in (queue := [source]):
        for each in graph[here]:
            if each not in paths:
                paths[each] = (*paths[here], each)
                queue.append(each)
    return paths


def maximum_flow(
    graph: Graph, capacity: Sequence[int], source: int, sink: int, wanted: int
) -> Counter[tuple[int, int]]:
    """By Edmonds and Karp's method, up to `wanted`. Countries have capacities, and borders have none."""
    flow: Counter[tuple[int, int]] = Counter()

    # Each country is two nodes: armies come in at its number, and leave at the complement of that.
    def room(tail: int, head: int) -> int:
        if tail >= 0:
            return capacity[tail] - flow[tail, head] if head == ~tail else flow[head, tail]
        return flow[head, tail] if head == ~tail else wanted

    while wanted:
        before = {~source: ~source, source: source}
        for node in (queue := [~source]):
            onward = [~node, *graph[~node]] if node < 0 else [~node, *(~each for each in graph[node])]
            for head in onward:
                if head not in before and room(node, head):
                    before[head] = node
                    queue.append(head)
            if sink in before:
                break
        else:
            break
        path = [sink]
        while path[-1] != ~source:
            path.append(before[path[-1]])
        edges = list(itertools.pairwise(reversed(path)))
        amount = min(wanted, *itertools.starmap(room, edges))
        for tail, head in edges:
            undone = min(amount, flow[head, tail])
            flow[head, tail] -= undone
            flow[tail, head] += amount - undone
        wanted -= amount
    return Counter({(~tail, head): armies for (tail, head), armies in flow.items() if armies and tail < 0})


class Transport:
    """The moves of one turn's fortifying, as they are planned."""

    def __init__(self, view: Percept) -> None:
        self._rule = view.fortifying
        self.graph = {country: view.friends(country) for country in view.mine()}
        self.armies, self.unmoved = list(view.armies), list(view.unmoved)
        self.moves: list[Fortify] = []

    def steps(self, path: Sequence[int]) -> int:
        return min(len(path) - 1, 1) if self._rule == "chain" else len(path) - 1

    def arriving(self, path: Sequence[int], armies: int) -> int:
        """How many of these can get from one end of a shortest path to the other, by any way."""
        if self._rule == "chain" or len(path) <= 2:
            return armies
        return sum(count for (tail, _), count in self._flow(path, armies).items() if tail == path[0])

    def send(self, path: Sequence[int], armies: int) -> None:
        """Those that cannot arrive go as far along the path as they can."""
        if self._rule == "chain":
            self._move(path[0], path[-1], armies)
            return
        flow = self._flow(path, armies) if len(path) > 2 else Counter()
        armies -= sum(count for (tail, _), count in flow.items() if tail == path[0])
        # No country may be left empty, even for a moment, so each sends only when it has enough.
        while ready := [edge for edge, count in flow.items() if count and self._movable(edge[0])]:
            flow[ready[0]] -= self._move(*ready[0], flow[ready[0]])
        for tail, head in itertools.pairwise(path):
            armies = self._move(tail, head, armies)

    def _flow(self, path: Sequence[int], armies: int) -> Counter[tuple[int, int]]:
        if self._rule == "single":
            return Counter()
        return maximum_flow(self.graph, self.unmoved, path[0], path[-1], armies)

    def _movable(self, country: int) -> int:
        return min(self.unmoved[country], self.armies[country] - 1)

    def _move(self, source: int, target: int, armies: int) -> int:
        if armies := min(armies, self._movable(source)):
            self.moves.append(Fortify(source, target, armies))
            self.armies[source] -= armies
            self.unmoved[source] -= armies
            self.armies[target] += armies
        return armies
