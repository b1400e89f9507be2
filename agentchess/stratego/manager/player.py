"""What the manager asks of a player."""

from collections.abc import Sequence

from agentchess.stratego.pieces import Piece

NONSENSE = "Unintelligable response"
"""Spelt as in the competition's logs."""


class NoAnswer(Exception):
    """The player is late or gone, which costs the game. The text is the log's reason."""


class Player:
    name = "no-name"
    """In the log and the result."""
    title = ""
    """What its opponent is told that it is called."""
    human = False
    """Whether it is asked again after an illegal move."""
    missing = ""
    """Why it could not be started."""

    def set_up(self, side: int, opponent: str) -> list[str]:
        """Its rows of the board, or as many as came in time."""
        raise NotImplementedError

    def move(self, board: Sequence[Piece | None], side: int) -> str:
        """It may be nonsense."""
        raise NotImplementedError

    def tell(self, line: str) -> None:
        """It never raises: a player who is gone loses when its turn comes."""

    def relay(self, lines: Sequence[str]) -> None:
        """What the other player has answered, secrets and all. Only another manager is sent it."""

    def pause(self) -> None:
        """It is the other's turn."""

    def close(self) -> None:
        """Leaves nothing running."""
