"""Chess under the game contract."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import chess

from agentchess.chess.endings import can_mate, ending
from agentchess.chess.formats.notation import read_move
from agentchess.chess.minds.catalogue import MINDS
from agentchess.chess.referee.openings import Opening, builtin_openings, moves_made
from agentchess.chess.referee.record import COLORS, DRAWN, PLACES, ChessRecord, Ply
from agentchess.core.game import Game, IllegalAction
from agentchess.core.record import Outcome, Reason, Seat, Side, Step
from agentchess.core.support.errors import InputError

_MATE = 100_000
_DRAW = 1, 1


class Threshold(NamedTuple):
    """Both players' scores must be past `centipawns` for `moves` moves in a row, from move `start` on."""

    centipawns: int
    moves: int
    start: int = 1


class Position:
    """A game of chess in progress. Nothing is hidden, and the news is the moves since the opening."""

    outcome: Outcome | None

    def __init__(self, opening: Opening) -> None:
        self.board = opening.board()
        self._opened = len(opening.moves)
        self._judge()

    @property
    def to_act(self) -> Seat | None:
        return None if self.outcome else COLORS.index(self.board.turn)

    def observe(self, seat: Seat) -> chess.Board:
        return self.board.copy(stack=False)

    def news(self, seat: Seat, since: int) -> Sequence[chess.Move]:
        return self.board.move_stack[self._opened + since :]

    def apply(self, move: chess.Move) -> None:
        if self.outcome or not self.board.is_legal(move):
            raise IllegalAction(f"{move} is illegal in {self}")
        self.board.push(move)
        self._judge()

    def penalize(self, seat: Seat, reason: Reason) -> None:
        if self.outcome:  # Neither player could begin.
            self.outcome = Outcome(_DRAW, reason)
        elif reason in DRAWN and not can_mate(self.board, not COLORS[seat]):
            self.outcome = Outcome(_DRAW, DRAWN[reason])
        else:
            self.outcome = Outcome(_won_by(not COLORS[seat]), reason)

    def __str__(self) -> str:
        return self.board.fen()

    def _judge(self) -> None:
        end = ending(self.board, claim_draw=True)
        self.outcome = end and Outcome(PLACES[end.result], end.reason)


@dataclass(frozen=True)
class Chess(Game):
    win: Threshold | None = None
    draw: Threshold | None = None
    """When to adjudicate."""

    name = "chess"
    minds = MINDS
    has_chance = False
    record_class = ChessRecord
    huge_files = ".rtbw", ".rtbz"  # Syzygy's endgame tables.
    players: ClassVar[Mapping[str, str]] = {
        "mind": f"{__package__}.mind:EnginePlayer",
        "uci": f"{__package__}.uci:UciEngine",
        "xboard": f"{__package__}.xboard:XBoardEngine",
        "@human": f"{__package__}.human:Human",
        "@network": f"{__package__}.peer:Peer",
    }

    @property
    def sides(self) -> Sequence[str]:
        return "white", "black"

    def start(self, seed: int, opening: Opening) -> Position:
        return Position(opening)

    def read_action(self, state: Position, text: str) -> chess.Move:
        try:
            return state.board.parse_uci(text)
        except ValueError:
            try:
                return read_move(state.board, text)
            except InputError as error:
                raise IllegalAction(str(error)) from None

    def write_action(self, action: chess.Move) -> str:
        return action.uci()

    def trusts(self, mind: str) -> bool:
        return False  # A search has to be stopped when its flag falls.

    def briefing(self, opening: Opening, side: Side) -> Opening:
        return opening

    def percept_json(self, percept: chess.Board) -> dict[str, Any]:
        return {"fen": percept.fen(), "legal": [move.uci() for move in percept.legal_moves]}

    def news_json(self, news: chess.Move) -> str:
        return news.uci()

    def read_report(self, report: dict[str, Any]) -> dict[str, Any]:
        numbers = {key: each for key, each in report.items() if type(each) is int and abs(each) < _MATE}
        depth = numbers.get("depth", -1)
        return {key: numbers.get(key) for key in ("centipawns", "mate")} | {
            "depth": depth if depth >= 0 else None
        }

    def openings(self, seed: int) -> Iterator[Opening]:
        return builtin_openings(seed)

    def opening_key(self, opening: Opening) -> Any:
        return opening.fen, opening.moves, opening.chess960

    def moves_made(self, opening: Opening, side: Side) -> int:
        return moves_made(opening.board(), COLORS[side])

    def adjudicate(self, state: Position, steps: Sequence[Step]) -> Outcome | None:
        """The result that both players' latest searches agree on, if any."""
        board, places = state.board, None
        if self.draw and (scores := _agreed_scores(board, steps, self.draw)):
            places = _DRAW if max(map(abs, scores)) <= self.draw.centipawns else None
        if self.win and (scores := _agreed_scores(board, steps, self.win)):
            if min(scores) >= self.win.centipawns:
                places = _won_by(board.turn)
            elif max(scores) <= -self.win.centipawns:
                places = _won_by(not board.turn)
        return places and Outcome(places, Reason.ADJUDICATION, cut_off=True)

    def seed_word(self, side: Side) -> str:
        return str(COLORS[side])  # Stored results were played with these.

    def settings(self) -> dict[str, Any]:
        return dataclasses.asdict(self)  # A results file that names no game is one of chess.


def _won_by(color: chess.Color) -> tuple[int, int]:
    return (1, 2) if color == chess.WHITE else (2, 1)


def _agreed_scores(board: chess.Board, steps: Sequence[Step], threshold: Threshold) -> list[int]:
    """The scores of the last moves, for the side to move. Empty unless each of them has one."""
    if len(steps) < 2 * threshold.moves or board.fullmove_number < threshold.start:
        return []
    scores = []
    for index, ply in enumerate(map(Ply.of, steps[-2 * threshold.moves :])):
        if ply.depth is None or (score := ply.score) is None:
            return []
        scores.append(score.score(mate_score=_MATE) * (-1 if index % 2 else 1))
    return scores
