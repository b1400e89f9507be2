"""The games of a series that statistics may count. A repeated game is no new evidence."""

from collections.abc import Iterable

from agentchess.core.referee.statistics import Score


class Evidence:
    """One player's score in the pairs of which neither game repeats one with a lower number.

    The partner of a repeated game is left out too. Otherwise one side would count more than the other.
    The order in which the games are added makes no difference to the score.
    """

    def __init__(self, known: Iterable[int] = ()) -> None:
        """`known` has the courses of games before this series."""
        self.score = Score()
        self.repeats = 0
        self.idle_pairs = 0
        """How many pairs have been left out since one last counted."""
        self._first = dict.fromkeys(known, 0)
        self._counted: dict[int, list[float]] = {}
        self._left_out: set[int] = set()

    def add(self, number: int, points: float, course: int) -> None:
        first = self._first.setdefault(course, number)
        if first != number:
            self.repeats += 1
            self._first[course] = min(first, number)
            self._leave_out((max(first, number) - 1) // 2)
        if (pair := (number - 1) // 2) not in self._left_out:
            self.score.add(number, points)
            self._counted.setdefault(pair, []).append(points)
            if len(self._counted[pair]) == 2:
                self.idle_pairs = 0

    def _leave_out(self, pair: int) -> None:
        self.idle_pairs += pair not in self._left_out
        self._left_out.add(pair)
        self.score.withdraw(pair, self._counted.pop(pair, []))
