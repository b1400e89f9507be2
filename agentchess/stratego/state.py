"""A game in progress: the two setups, the moves, and how it ends."""

from collections.abc import Sequence
from enum import StrEnum

from agentchess.core.game import IllegalAction
from agentchess.core.record import FAULTS, Outcome, Reason
from agentchess.stratego.board import SIZE, SQUARES, Move, coordinates
from agentchess.stratego.percept import Percept, perceive
from agentchess.stratego.pieces import BLUE, RED, SIDES, Piece, Rank
from agentchess.stratego.position import IllegalMove, Moved, Objection, Position
from agentchess.stratego.setups import Setup

Action = Setup | Move


class Ending(StrEnum):
    FLAG = "flag captured"
    ATTRITION = "no mobile piece"
    BLOCKED = "no legal move"
    TURN_LIMIT = "turn limit"


class State:
    """Each side's first action is its setup. A seat is a side."""

    def __init__(
        self, *, two_square: bool = False, max_plies: int | None = None, forgiving: bool = False
    ) -> None:
        self.position = Position(two_square=two_square)
        self.history: list[Moved] = []
        self.to_act: int | None = RED
        self.outcome: Outcome | None = None
        self.setting_up = True
        self._max_plies, self._forgiving = max_plies, forgiving
        self._turns_lost = 0
        self._failed: dict[int, Reason] = {}

    def observe(self, seat: int) -> Percept:
        return perceive(self.position, seat, len(self.history), self._plies_left())

    def news(self, seat: int, since: int) -> Sequence[Moved]:
        return self.history[since:]

    def apply(self, action: Action) -> None:
        if (side := self.to_act) is None:
            raise IllegalAction("the game is over")
        if self.setting_up:
            self._set_up(side, action)
        else:
            self._move(side, action)

    def penalize(self, seat: int, reason: Reason) -> None:
        """It costs the game. The setups are judged together, so that Red's fault does not excuse Blue's."""
        if self.outcome is not None and not (self.setting_up and reason in FAULTS):
            return
        if self._forgiving and reason == Reason.ILLEGAL and not self.setting_up:
            self._turns_lost += 1
            self._give_turn(1 - seat)
            return
        self._failed[seat] = reason
        if not self.setting_up or reason not in FAULTS or len(self._failed) == len(SIDES):
            self._end(list(self._failed), reason)
        elif seat == self.to_act:
            self._after_setup(seat)

    def __str__(self) -> str:
        """The rows, each square as `r1`, `b9` or `..`, and the number of moves made."""
        squares = [_written(piece) for piece in self.position.board]
        rows = ("".join(squares[start : start + SIZE]) for start in SQUARES[::SIZE])
        return f"{'/'.join(rows)} {len(self.history)}"

    def _set_up(self, side: int, setup: Action) -> None:
        if not isinstance(setup, Setup):
            raise IllegalAction("the pieces have to be set up first")
        try:
            setup.check()
        except ValueError as error:
            raise IllegalAction(str(error)) from None
        self.position.place(side, setup.on_board(side))
        self._after_setup(side)

    def _after_setup(self, side: int) -> None:
        if side == RED and BLUE not in self._failed:
            self.to_act = BLUE
        elif self._failed:
            self._end(list(self._failed), next(iter(self._failed.values())))
        else:
            self.setting_up = False
            self._give_turn(RED)

    def _move(self, side: int, move: Action) -> None:
        if not isinstance(move, Move):
            raise IllegalAction("the pieces are set up already")
        position = self.position
        try:
            if position.route(side, *coordinates(move.source), move.direction, move.steps) != move:
                raise IllegalMove(Objection.NO_WAY)
        except IllegalMove as error:
            raise IllegalAction(str(error)) from None
        position.enact(moved := position.resolve(move))
        self.history.append(moved)
        if moved.defender is None:
            self._give_turn(1 - side)
        elif moved.defender is Rank.FLAG:
            self._end([1 - side], Ending.FLAG)
        elif losers := [each for each in (RED, BLUE) if not position.is_mobile(each)]:
            self._end(losers, Ending.ATTRITION)
        else:
            self._give_turn(1 - side)

    def _plies_left(self) -> int | None:
        return None if self._max_plies is None else self._max_plies - len(self.history) - self._turns_lost

    def _give_turn(self, side: int) -> None:
        if self._plies_left() == 0:
            self._end([], Ending.TURN_LIMIT)
        elif not self._forgiving and next(self.position.moves(side), None) is None:
            self._end([side], Ending.BLOCKED)
        else:
            self.to_act = side

    def _end(self, losers: list[int], reason: str) -> None:
        places = (2, 1) if losers == [RED] else (1, 2) if losers == [BLUE] else (1, 1)
        self.to_act, self.outcome = None, Outcome(places, reason)


def _written(piece: Piece | None) -> str:
    return ".." if piece is None or piece.rank is None else SIDES[piece.side][0] + piece.rank.symbol
