"""What a player's seats have been told, since the player was last made afresh."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from agentchess.core.game import Game
from agentchess.core.record import Seat


class News:
    def __init__(self, game: Game) -> None:
        self._renews = game.renews
        self.items: defaultdict[Seat, list[Any]] = defaultdict(list)
        self._renewals: Counter[Seat] = Counter()
        self.life = 0
        """How often the player was to be made afresh. It counts once that each seat is told so."""

    def add(self, seat: Seat, news: Sequence[Any]) -> None:
        items = self.items[seat]
        for item in news:
            if self._renews(item):
                items.clear()
                self._renewals[seat] += 1
                self.life = max(self.life, self._renewals[seat])
            items.append(item)
