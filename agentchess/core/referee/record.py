"""What happened in one game."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import chess
import chess.engine
import chess.pgn

from agentchess.chess.formats.endings import DRAW, ending
from agentchess.core.referee.job import Key, Opening

UNFINISHED = "*"
WIN_FOR = {chess.WHITE: "1-0", chess.BLACK: "0-1"}
WHITE_POINTS = {"1-0": 1.0, DRAW: 0.5, "0-1": 0.0}

ILLEGAL, CRASH, HANG, FLAG = FAULTS = ("illegal move", "crash", "hang", "time")
RESIGNATION, LEFT = "resignation", "left the game"
RESIGNATION_DRAW = "resignation against insufficient material"
MOVE_LIMIT, ADJUDICATION, FLAG_DRAW = "move limit", "adjudication", "time against insufficient material"

_TERMINATIONS = {
    ILLEGAL: "rules infraction",
    CRASH: "abandoned",
    HANG: "abandoned",
    LEFT: "abandoned",
    FLAG: "time forfeit",
    FLAG_DRAW: "time forfeit",
    MOVE_LIMIT: "adjudication",
    ADJUDICATION: "adjudication",
}
_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


class Ply(NamedTuple):
    """A move that a player made. Its score is from that player's side."""

    move: str
    seconds: float
    clock: float | None = None
    centipawns: int | None = None
    mate: int | None = None
    depth: int | None = None
    """None if the player did not search. Its score is then an opinion of the move, not of the position."""
    messages: int | None = None

    @property
    def score(self) -> chess.engine.Score | None:
        if self.mate is not None:
            return chess.engine.Mate(self.mate)
        return None if self.centipawns is None else chess.engine.Cp(self.centipawns)

    @property
    def mate_after(self) -> int | None:
        """`mate` for the position after the move. A player counts from before it."""
        return self.mate - 1 if self.mate is not None and self.mate > 0 else self.mate


class Fault(NamedTuple):
    color: chess.Color
    kind: str
    detail: str


@dataclass(frozen=True)
class Record:
    series: str
    number: int
    white: str
    black: str
    opening: Opening
    plies: tuple[Ply, ...]
    """The moves after the opening."""
    fen: str
    """The last position."""
    result: str
    reason: str
    faults: tuple[Fault, ...]
    time_controls: tuple[str, str]
    date: str

    @property
    def key(self) -> Key:
        return self.series, self.number, self.white

    @cached_property
    def course(self) -> int:
        """The same for two games if the same players made the same moves from the same position."""
        moves = (ply.move for ply in self.plies)
        return hash((self.white, self.black, self.opening.board().epd(), self.result, *moves))

    @property
    def termination(self) -> str:
        """For the PGN tag."""
        return "unterminated" if self.result == UNFINISHED else _TERMINATIONS.get(self.reason, "normal")

    @property
    def detail(self) -> str:
        """More about the fault that ended the game, if one did."""
        return self.faults[-1].detail if self.reason in (*FAULTS, FLAG_DRAW) and self.faults else ""

    @property
    def length(self) -> int:
        """In plies, with the opening."""
        return len(self.opening.moves) + len(self.plies)

    @property
    def first_points(self) -> float:
        """The points of the series' first player, who has White in its odd games."""
        return self.points(chess.WHITE if self.number % 2 else chess.BLACK)

    def points(self, color: chess.Color) -> float:
        return WHITE_POINTS[self.result] if color == chess.WHITE else 1 - WHITE_POINTS[self.result]

    def name(self, color: chess.Color) -> str:
        return self.white if color == chess.WHITE else self.black

    def plies_of(self, color: chess.Color) -> tuple[Ply, ...]:
        white_began = (" w " in self.opening.fen) == (len(self.opening.moves) % 2 == 0)
        return self.plies[0 if white_began == (color == chess.WHITE) else 1 :: 2]

    def material(self, color: chess.Color) -> int:
        """What is left, in pawns."""
        board = chess.BaseBoard(self.fen.split()[0])
        return sum(value * len(board.pieces(kind, color)) for kind, value in _VALUES.items())

    def verdict(self) -> str:
        """Such as `White wins: checkmate`."""
        who = {"1-0": "White wins", "0-1": "Black wins", DRAW: "Draw"}[self.result]
        return f"{who}: {self.reason}" + (f" ({self.detail})" if self.detail else "")

    def to_pgn(self, event: str = "AgentChess match") -> chess.pgn.Game:
        board = self.opening.board()
        game = chess.pgn.Game.from_board(board)
        game.headers.update(Event=event, Date=self.date, White=self.white, Black=self.black)
        game.headers.update(Round=str(self.number), Result=self.result, Termination=self.termination)
        white_clock, black_clock = self.time_controls
        if white_clock == black_clock:
            game.headers["TimeControl"] = white_clock
        else:
            game.headers.update(WhiteTimeControl=white_clock, BlackTimeControl=black_clock)
        if self.opening.name:
            game.headers["Opening"] = self.opening.name
        game.headers["PlyCount"] = str(self.length)

        node, mover = game.end(), board.turn
        if self.opening.moves:
            node.comments = ["End of the opening"]
        for number, ply in enumerate(self.plies, 1):
            node = node.add_variation(chess.Move.from_uci(ply.move))
            is_over = number == len(self.plies) and ending(node.board(), claim_draw=True)
            node.comments = [_comment(Ply(ply.move, ply.seconds, ply.clock) if is_over else ply, mover)]
            mover = not mover
        if self.result != UNFINISHED:
            node.comments = [" ".join([*node.comments, self.verdict()])]
        return game


def _comment(ply: Ply, mover: chess.Color) -> str:
    words = [f"[%emt {_time(ply.seconds)}]"]
    if ply.clock is not None:
        words.insert(0, f"[%clk {_time(ply.clock)}]")
    sign = 1 if mover == chess.WHITE else -1
    if ply.depth is not None and ply.mate_after:
        words.append(f"[%eval #{sign * ply.mate_after},{ply.depth}]")
    elif ply.depth is not None and ply.centipawns is not None:
        words.append(f"[%eval {sign * ply.centipawns / 100:.2f},{ply.depth}]")
    elif ply.centipawns is not None:
        words.append(f"score {ply.centipawns / 100:+.2f}")
    return " ".join(words)


def _time(seconds: float) -> str:
    minutes, thousandths = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60}:{minutes % 60:02}:{thousandths / 1000:06.3f}"
