"""What Stratego adds to the commands that every game has."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from agentchess.cli.frontend import Frontend
from agentchess.cli.options import F, together
from agentchess.cli.stratego.options import max_turns_option, two_square_option
from agentchess.cli.stratego.spectator import StrategoSpectator, board_text
from agentchess.core.record import Record
from agentchess.core.traces.legend import Legend
from agentchess.stratego.game import Stratego
from agentchess.stratego.minds.catalogue import DEFAULT_MIND
from agentchess.stratego.state import State

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True, kw_only=True)
class StrategoFrontend(Frontend):
    rules = Stratego
    spectator_class = StrategoSpectator
    default_mind = DEFAULT_MIND
    window = "stratego-watch"
    trace_plies = 3  # The first two actions are the setups.
    players_help = (
        "A player is a mind, a .py file of your own, ucc:COMMAND for a program that speaks the protocol of "
        "the 2012 competition, program:COMMAND, or @human for you in a match."
    )

    two_square: bool = Stratego.two_square
    max_turns: int = Stratego.max_turns

    def game(self) -> Stratego:
        return Stratego(self.two_square, self.max_turns)

    @classmethod
    def game_options(cls) -> Callable[[F], F]:
        return together(two_square_option(cls.two_square), max_turns_option(cls.max_turns))

    @classmethod
    def legend(cls) -> Legend:
        from agentchess.stratego.traces import LEGEND

        return LEGEND

    @classmethod
    def stored_game(cls, file: Path, number: int) -> tuple[Stratego, Record]:
        from agentchess.stratego.stored import read_any_game

        return read_any_game(file, number)

    @classmethod
    def board(cls, game: Stratego, state: State) -> Text:
        return board_text(state.position.board, state.history)

    @classmethod
    def picture(cls, game: Stratego, state: State, caption: str) -> "Image":
        from agentchess.stratego.pictures import draw_board

        return draw_board(state.position.board, caption, state.history[-1].move if state.history else ())
