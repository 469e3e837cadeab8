"""Linear dependence that follows from the shape of a network alone.

Balls can show that a vector is not zero, never that it is. These arguments can, whatever the
numbers. A node is a variable or a predictor, and a predictor is a combination of its inputs.
"""

from collections.abc import Collection, Iterable

_Port = tuple[int, bool]  # a node, and whether a path has already passed through it


class Lineage:
    """The inputs of each predictor. Nodes below `variables` are the variables themselves."""

    def __init__(self, variables: int) -> None:
        self._variables = variables
        self._inputs: list[tuple[int, ...]] = [()] * variables
        self._nodes: dict[tuple[int, ...], int] = {}

    def node(self, inputs: Iterable[int]) -> int:
        """The best predictor from these inputs: equal inputs give the same node."""
        key = tuple(sorted(inputs))
        if key not in self._nodes:
            self._nodes[key] = len(self._inputs)
            self._inputs.append(key)
        return self._nodes[key]

    def cannot_improve(self, predictor: int, others: Iterable[int]) -> bool:
        """Whether all the others are combinations of the inputs that a predictor already used."""
        seen = {predictor, *self._inputs[predictor]}
        waiting = sorted(others, reverse=True)
        while waiting:
            node = waiting.pop()
            if node not in seen:
                if node < self._variables:
                    return False
                seen.add(node)
                waiting.extend(reversed(self._inputs[node]))
        return True

    def forces_dependence(self, nodes: Collection[int]) -> bool:
        """Whether these nodes are all combinations of fewer nodes.

        By Menger's theorem they are, unless disjoint paths lead from each back to a variable.
        """
        used: dict[_Port, _Port] = {}  # the steps of the paths so far, from head to tail
        return not all(self._add_path((node, False), used) for node in nodes)

    def _add_path(self, start: _Port, used: dict[_Port, _Port]) -> bool:
        """Search for an augmenting path, which may undo steps of earlier paths."""
        came_from = {start: start}
        waiting = [start]
        for port in waiting:
            node, passed = port
            if passed and node < self._variables:
                while port != start:
                    previous = came_from[port]
                    if used.get(previous) == port:
                        del used[previous]
                    else:
                        used[port] = previous
                    port = previous
                return True
            if passed:
                steps = [(each, False) for each in self._inputs[node]]
            else:
                steps = [] if (node, True) in used else [(node, True)]
            for step in [*steps, used.get(port, port)]:
                if step not in came_from:
                    came_from[step] = port
                    waiting.append(step)
        return False
