"""A person at the terminal."""

from functools import cached_property

import chess
import chess.engine

from agentchess.chess.formats.notation import read_move
from agentchess.chess.referee.player import ChessPlayer
from agentchess.chess.referee.record import Ply
from agentchess.core.referee.players.player import Seating
from agentchess.core.referee.players.terminal import Terminal
from agentchess.core.support.errors import InputError
from agentchess.core.support.status import say

HELP = "Type a move such as Nf3 or g1f3, `moves` to list them, or `resign`."


class Human(ChessPlayer):
    """Is never interrupted. A flag that has fallen is noticed when the move is entered."""

    patient = True

    @cached_property
    def _terminal(self) -> Terminal:
        return Terminal(self.entrant.name)

    def begin(self, seating: Seating) -> None:
        super().begin(seating)
        self._terminal.greet(chess.COLOR_NAMES[self.color], HELP)

    def play(self, limit: chess.engine.Limit, deadline: float) -> Ply:
        board = self.board
        clock = limit.white_clock if board.turn == chess.WHITE else limit.black_clock
        prompt = "" if clock is None else f"[{int(clock) // 60}:{int(clock) % 60:02}] "
        prompt += f"{board.fullmove_number}{'.' if board.turn == chess.WHITE else '...'} "
        while True:
            text = self._terminal.ask(
                prompt, HELP, lambda: " ".join(sorted(map(board.san, board.legal_moves)))
            )
            if move := typed_move(board, "".join(text.split())):
                return Ply(move.uci(), 0.0)


def typed_move(board: chess.Board, text: str) -> chess.Move | None:
    """Says what is wrong if there is no such move."""
    problem = "a player cannot pass"
    # People type nf3 and E4. The text as it stands comes first, since bxc3 and Bxc3 differ.
    # A bishop's move that is illegal or ambiguous must not turn into the pawn's.
    names_bishop = text.startswith("B") and text[1:2].isalpha() and not text.isupper()
    for spelling in (text,) if names_bishop else (text, text.lower(), text.capitalize()):
        try:
            if move := read_move(board, spelling):
                return move
        except InputError as error:
            problem = str(error) if spelling == text else problem
    say(f"{problem}; try again")
    return None
