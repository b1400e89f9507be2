"""Stratego in the terminal. A person who plays is shown no secret of the other side."""

from collections.abc import Sequence
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from agentchess.cli.spectator import Spectator
from agentchess.core.record import Record
from agentchess.stratego.board import LAKES, SIZE, SQUARES
from agentchess.stratego.pieces import SIDES, Piece
from agentchess.stratego.position import Moved


class StrategoSpectator(Spectator):
    def picture(self, state: Any, record: Record) -> list[RenderableType]:
        people = [side for side, name in enumerate(record.players) if name in self.humans]
        if not people or not record.steps:
            return super().picture(state, record)
        board = state.position.board
        if state.to_act is not None:  # Two people at one terminal each see their own.
            board = state.observe(state.to_act if state.to_act in people else people[0]).board
        mover = SIDES[record.steps[-1].seat].title()
        caption = f"{mover}: {state.history[-1]}" if state.history else f"{mover} has set up"
        return [Text(caption), board_text(board, state.history)]


def board_text(board: Sequence[Piece | None], history: Sequence[Moved]) -> Text:
    """Each piece has its side's letter, for a terminal without colours."""
    text = Text("  " + "".join(f"{x:>3}" for x in range(SIZE)))
    last = history[-1].move if history else ()
    for square, piece in zip(SQUARES, board, strict=True):
        text.append(" " if square % SIZE else f"\n{square // SIZE}  ")
        mark = " reverse" if square in last else ""
        if piece is None:
            text.append(*(("~~", "cyan") if square in LAKES else (" .", f"dim{mark}")))
        else:
            side, symbol = SIDES[piece.side], "?" if piece.rank is None else piece.rank.symbol
            text.append(side[0] + symbol, f"bright_{side}{mark}")
    return text
