"""What a game supplies to become an environment: its percepts and actions as numbers."""

from collections.abc import Sequence
from typing import Any, ClassVar

from numpy.typing import NDArray

from agentchess.core.game import Game
from agentchess.core.record import Seat


class Encoding:
    """A subclass's `__init__` takes the options of `agentchess.env`, and sets `game`."""

    game: Game
    masked: ClassVar[bool] = False
    """Whether an observation is a dict of `observation` and `action_mask`."""

    def observation_space(self, seat: Seat) -> Any:
        """One of Gymnasium's, without the mask."""
        raise NotImplementedError

    def action_space(self, seat: Seat) -> Any:
        raise NotImplementedError

    def observe(self, state: Any, seat: Seat) -> NDArray[Any]:
        """Only from what the seat may know. It is also called out of turn, and after the end."""
        raise NotImplementedError

    def action(self, state: Any, number: Any) -> Any:
        """The game's action, or None if further steps complete it. It may raise `IllegalAction`."""
        raise NotImplementedError

    def mask(self, state: Any, seat: Seat) -> NDArray[Any]:
        """1 for each action that is allowed. It is called only for the seat that is to act."""
        raise NotImplementedError

    # The rest has defaults.

    def opening(self, seed: int) -> Any:
        return next(self.game.openings(seed))

    def reset(self, state: Any) -> None:
        """A game begins."""

    def scores(self, state: Any) -> Sequence[float]:
        """By side. A reward is the change in its side's score: here 1 for a win, and -1 for a loss."""
        if state.outcome is None:
            return [0.0] * len(self.game.sides)
        places = state.outcome.places
        return [-1.0 if place > 1 else float(places.count(1) == 1) for place in places]

    def seat_scores(self, state: Any) -> Sequence[float]:
        """The same by seat, for a game in which teammates' rewards may differ."""
        scores = self.scores(state)
        return [scores[side] for side in self.game.seats]

    def render(self, state: Any) -> str:
        return str(state)

    def agent_name(self, seat: Seat) -> str:
        side = self.game.seats[seat]
        return f"{self.game.sides[side]}_{self.game.seats_of(side).index(seat)}"
