"""A piece collects its goals: it walks the board, move by move, while everyone else stands still."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import chess

from agentchess.chess.army.post import Post
from agentchess.chess.minds.auction.danger import attacks, exchange
from agentchess.chess.minds.auction.goals import Aim, Goal, kept_share
from agentchess.chess.minds.auction.market import Market
from agentchess.chess.minds.auction.steps import Step
from agentchess.chess.minds.auction.terms import Terms


class Path(NamedTuple):
    step: Step
    route: tuple[chess.Square, ...]
    passage: float
    """The chance of surviving the squares before the last."""


class RoutePlanner:
    """One piece's search for goals in one position."""

    def __init__(self, me: Post, board: chess.Board, market: Market, terms: Terms) -> None:
        self.me, self.board, self.market, self.terms = me, board, market, terms
        self.others = board.occupied ^ chess.BB_SQUARES[me.square]
        self.enemies = board.occupied_co[not me.color]
        self.pressure_now = self.pressure(me.square)

    def goals(self, steps: Sequence[Step]) -> list[Goal]:
        """The goals within `goal_length` moves, each by one of the shortest routes that are open."""
        goals: list[Goal] = []
        paths = []
        for step in steps:
            goals += self.at_once(step)
            final = step.mates or step.captured is not None or step.move.promotion
            if not (final or step.risk or step.squeeze < 0):
                paths.append(Path(step, (self.me.square, step.square), 1.0))
        visited = chess.BB_SQUARES[self.me.square] | int(chess.SquareSet(step.square for step in steps))
        for _ in range(1, self.terms.goal_length):
            longer = []
            for path in self.onward(paths, visited):
                square = path.route[-1]
                visited |= chess.BB_SQUARES[square]
                loss = self.loss_on(square)
                if goal := self.at_end(path, loss):
                    goals.append(goal)
                if not loss and not self.ends_route(square):
                    longer.append(path)
            paths = longer
        return [goal for goal in goals if goal.chance >= self.terms.threshold and goal.value > 0]

    def at_once(self, step: Step) -> Iterator[Goal]:
        """The goals that a single move achieves."""
        terms, king = self.terms, self.market.enemy_king
        loss = step.risk + terms.confine * max(0.0, -step.squeeze)

        def goal(aim: Aim, target: chess.Square, worth: float, loss: float) -> Goal:
            route = self.me.square, step.square
            return Goal(aim, step.move, route, (target,), worth, 1.0, kept_share(worth, loss))

        if step.mates:
            yield goal(Aim.MATE, king, self.market.pieces[king], 0.0)
        elif step.captured is not None:
            yield goal(Aim.CAPTURE, step.captured, step.gain, step.risk)
        elif step.move.promotion:
            yield goal(Aim.PROMOTE, step.square, step.gain, step.risk)
        elif self.me.kind == chess.KING and self.board.is_castling(step.move):
            yield goal(Aim.SHELTER, step.square, terms.shelter, loss)
        else:
            if step.squeeze > 0:
                yield goal(Aim.CONFINE, king, terms.confine * step.squeeze, loss)
            if (worth := self.pressure(step.square) - self.pressure_now) > 0:
                yield goal(self.approach, step.square, worth, loss)

    def at_end(self, path: Path, loss: float) -> Goal | None:
        """The goal, if any, on the last square of a route of several moves."""
        terms, square = self.terms, path.route[-1]
        if square in self.market.pieces:
            stays = terms.pawn_stays if self.board.pawns & chess.BB_SQUARES[square] else terms.piece_stays
            aim, worth = Aim.CAPTURE, self.market.pieces[square]
        elif self.ends_route(square):
            aim, worth, stays = Aim.PROMOTE, self.market.promotions[chess.QUEEN], terms.way_stays
        else:
            aim, worth, stays = self.approach, self.pressure(square) - self.pressure_now, terms.way_stays
        if worth <= loss:
            return None
        chance = path.passage * stays ** (len(path.route) - 2)
        return Goal(aim, path.step.move, path.route, (square,), worth, chance, kept_share(worth, loss))

    def onward(self, paths: list[Path], visited: chess.Bitboard) -> Iterator[Path]:
        """Each new square one move further on, reached by the safest of the paths."""
        attacked = self.market.enemy_map
        passed = [
            (
                path.passage * (self.terms.contested if attacked & chess.BB_SQUARES[path.route[-1]] else 1),
                path,
            )
            for path in paths
        ]
        for passage, path in sorted(passed, key=lambda pair: -pair[0]):
            new = self.reach(path.route[-1]) & ~visited
            visited |= new
            for square in chess.scan_forward(new):
                yield Path(path.step, (*path.route, square), passage)

    def reach(self, square: chess.Square) -> chess.Bitboard:
        """Where this piece could move from a square."""
        me = self.me
        mask = attacks(me.kind, me.color, square, self.others)
        if me.kind == chess.PAWN:
            ahead = chess.BB_SQUARES[square + (8 if me.color == chess.WHITE else -8)]
            mask = mask & self.enemies | ahead & ~self.others
        elif me.kind == chess.KING:
            mask &= ~self.market.enemy_map
        return mask & ~(self.board.occupied_co[me.color] | self.board.kings)

    def ends_route(self, square: chess.Square) -> bool:
        """A capture or a promotion changes too much to plan beyond it."""
        ends = self.enemies | (chess.BB_BACKRANKS if self.me.kind == chess.PAWN else 0)
        return bool(ends & chess.BB_SQUARES[square])

    def loss_on(self, square: chess.Square) -> float:
        mask, values = chess.BB_SQUARES[square], self.terms.values
        if not self.market.enemy_map & mask:
            return 0.0
        kind = chess.QUEEN if self.me.kind == chess.PAWN and mask & chess.BB_BACKRANKS else self.me.kind
        return exchange(self.board, not self.me.color, square, values[kind], self.others | mask, values)

    @property
    def approach(self) -> Aim:
        return Aim.MARCH if self.me.kind == chess.KING else Aim.BESIEGE

    def pressure(self, square: chess.Square) -> float:
        """What this piece on this square is worth against the enemy king."""
        if self.me.kind == chess.KING:
            if self.market.room is None:
                return 0.0
            return -self.terms.march * chess.square_manhattan_distance(square, self.market.enemy_king)
        mask = attacks(self.me.kind, self.me.color, square, self.others)
        return sum([worth * (mask & ring).bit_count() for ring, worth in self.market.rings])
