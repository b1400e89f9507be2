"""A game of chess as the referee keeps it, with White and Black, a result, and plies."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, Self

import chess
import chess.engine
import msgspec

from agentchess.chess.endings import DRAW, can_mate
from agentchess.chess.referee.openings import Opening
from agentchess.chess.values import material
from agentchess.core.record import (
    FAULTS,
    LARGEST,
    Count,
    Fault,
    Outcome,
    Penalty,
    Reason,
    Record,
    Seconds,
    Step,
)
from agentchess.core.support.text import printable

COLORS = chess.WHITE, chess.BLACK
"""By side."""
UNFINISHED = "*"
PLACES: dict[str, tuple[int, ...]] = {"1-0": (1, 2), DRAW: (1, 1), "0-1": (2, 1)}
RESULTS = {places: result for result, places in PLACES.items()}
DRAWN = {reason: f"{reason} against insufficient material" for reason in (Reason.TIME, Reason.RESIGNATION)}
"""What these become when the other side cannot mate."""
FORFEITS = {reason: reason for reason in (*FAULTS, Reason.RESIGNATION, Reason.LEFT)} | {
    words: reason for reason, words in DRAWN.items()
}
"""By the reason why a game ended."""

_TERMINATIONS: dict[str, str] = {
    Reason.ILLEGAL: "rules infraction",
    Reason.CRASH: "abandoned",
    Reason.HANG: "abandoned",
    Reason.LEFT: "abandoned",
    Reason.TIME: "time forfeit",
    DRAWN[Reason.TIME]: "time forfeit",
    Reason.MOVE_LIMIT: "adjudication",
    Reason.ADJUDICATION: "adjudication",
}

Number = Annotated[int, msgspec.Meta(gt=-LARGEST, lt=LARGEST)]


class Ply(NamedTuple):
    """A move that a player made. Its score is from that player's side."""

    move: str
    seconds: Seconds
    clock: Seconds | None = None
    centipawns: Number | None = None
    mate: Number | None = None
    depth: Count | None = None
    """None if the player did not search. Its score is then an opinion of the move, not of the position."""
    messages: Count | None = None

    @classmethod
    def of(cls, step: Step) -> Self:
        return cls(step.action, step.seconds, step.clock, messages=step.messages, **step.report or {})

    @property
    def report(self) -> dict[str, Any]:
        return {"centipawns": self.centipawns, "mate": self.mate, "depth": self.depth}

    @property
    def score(self) -> chess.engine.Score | None:
        if self.mate is not None:
            return chess.engine.Mate(self.mate)
        return None if self.centipawns is None else chess.engine.Cp(self.centipawns)

    @property
    def mate_after(self) -> int | None:
        """`mate` for the position after the move. A player counts from before it."""
        return self.mate - 1 if self.mate is not None and self.mate > 0 else self.mate


class _Start(msgspec.Struct):
    fen: str
    moves: tuple[str, ...]
    chess960: bool
    name: str


class _Line(msgspec.Struct, omit_defaults=True):
    """A game's line in a results file."""

    series: str
    number: Annotated[int, msgspec.Meta(gt=0, lt=LARGEST)]
    white: str
    black: str
    opening: _Start
    plies: tuple[Ply, ...]
    fen: str
    result: Literal["1-0", "0-1", "1/2-1/2"]
    reason: str
    faults: tuple[tuple[Literal["white", "black"], Reason, str], ...]
    time_controls: tuple[str, str]
    date: str
    moved: tuple[bool | None, ...] = ()


@dataclass(frozen=True)
class ChessRecord(Record):
    opening: Opening

    def __post_init__(self) -> None:
        # Its line of a results file does not say when a fault was made.
        object.__setattr__(self, "faults", tuple(Fault(*fault[:3]) for fault in self.faults))

    @property
    def start(self) -> object:
        return self.opening.board().epd()

    @cached_property
    def plies(self) -> tuple[Ply, ...]:
        """The moves after the opening."""
        return tuple(map(Ply.of, self.steps))

    @property
    def length(self) -> int:
        """In plies, with the opening."""
        return len(self.opening.moves) + len(self.steps)

    @property
    def result(self) -> str:
        return RESULTS.get(self.places, UNFINISHED)

    @property
    def termination(self) -> str:
        """For the PGN tag."""
        return _TERMINATIONS.get(self.reason, "normal") if self.outcome else "unterminated"

    @property
    def material(self) -> list[int]:
        """What is left to White and to Black, in pawns."""
        return [material(chess.BaseBoard(self.position.split()[0]), color) for color in COLORS]

    def headline(self) -> str:
        plies = f"{self.length} {'ply' if self.length == 1 else 'plies'}"
        return f"{self.result}  {self.cause()}, {plies}, material {'-'.join(map(str, self.material))}"

    def summary(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "white": self.players[0],
            "black": self.players[1],
            "result": self.result,
            "reason": self.reason,
            "detail": self.detail,
            "termination": self.termination,
            "plies": self.length,
            "material": self.material,
            "opening": self.opening.name,
            "fen": self.position,
        }

    def text(self) -> str:
        from agentchess.chess.referee.pgn import to_pgn  # It imports this module.

        return str(to_pgn(self))

    def to_json(self) -> dict[str, Any]:
        faults: Any = tuple(
            (chess.COLOR_NAMES[COLORS[each.side]], each.kind, each.detail) for each in self.faults
        )
        result: Any = self.result
        line = _Line(
            series=self.series,
            number=self.number,
            white=self.players[0],
            black=self.players[1],
            opening=_Start(*self.opening),
            plies=self.plies,
            fen=self.position,
            result=result,
            reason=self.reason,
            faults=faults,
            time_controls=(self.time_controls[0], self.time_controls[1]),
            date=self.date,
            moved=self.moved,
        )
        fields: dict[str, Any] = msgspec.to_builtins(line)
        return fields

    @classmethod
    def from_json(cls, fields: object) -> Self:
        line = msgspec.convert(fields, _Line)
        opening = Opening(
            line.opening.fen, line.opening.moves, line.opening.chess960, printable(line.opening.name)
        )
        first = (len(opening.moves) + (" w " not in opening.fen)) % 2
        steps = tuple(
            Step((first + index) % 2, ply.move, ply.seconds, ply.clock, ply.messages, ply.report)
            for index, ply in enumerate(line.plies)
        )
        faults = tuple(
            Fault(int(color == "black"), kind, printable(detail)) for color, kind, detail in line.faults
        )
        reason = printable(line.reason)
        outcome = Outcome(PLACES[line.result], reason, _was_cut_off(line))
        white, black, white_clock, black_clock, date = map(
            printable, (line.white, line.black, *line.time_controls, line.date)
        )
        penalties = _penalties(outcome, len(steps), (first + len(steps)) % 2)
        return cls(
            series=printable(line.series),
            number=line.number,
            players=(white, black),
            opening=opening,
            seed=0,
            steps=steps,
            penalties=penalties,
            faults=faults,
            position=line.fen,
            outcome=outcome,
            time_controls=(white_clock, black_clock),
            date=date,
            moved=line.moved,
        )


def _was_cut_off(line: _Line) -> bool:
    if line.reason in DRAWN and line.result != DRAW:
        # Earlier versions gave this win even to a side that could not mate. Their ruling stands.
        board = chess.Board(line.fen, chess960=line.opening.chess960)
        return board.is_valid() and not can_mate(board, line.result == "1-0")
    return line.reason in (Reason.MOVE_LIMIT, Reason.ADJUDICATION)


def _penalties(outcome: Outcome, plies: int, to_move: int) -> tuple[Penalty, ...]:
    """The file does not list them, since any one ends the game."""
    if (reason := FORFEITS.get(outcome.reason)) is None:
        return ()
    if 2 in outcome.places:
        return (Penalty(plies, outcome.places.index(2), reason),)
    if outcome.reason in DRAWN.values():
        return (Penalty(plies, to_move, reason),)
    return Penalty(plies, 0, reason), Penalty(plies, 1, reason)  # Neither player could begin.
