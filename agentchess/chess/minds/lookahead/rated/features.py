"""What a person might notice about a position and about each move, as small integers for the network."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from agentchess.chess.kernel.terms import CASTLING, KNIGHT, MATE, MATE_FOUND, QUEEN
from agentchess.chess.kernel.terms import EN_PASSANT as PASSING
from agentchess.chess.minds.lookahead.rated import attacks
from agentchess.chess.minds.lookahead.rated.attacks import (
    BISHOPS,
    FILE_A,
    KINGS,
    KNIGHTS,
    PAWNS,
    QUEENS,
    ROOKS,
    Bitboards,
    Control,
    union,
)
from agentchess.chess.minds.lookahead.rated.records import Integers, Records

Floats = NDArray[np.float32]
Rows = list[NDArray[Any]]
"""Each is one feature, or a stack of them. The last axis is the move or the position."""

UNIT = 32
"""A feature is kept in a byte, in which this stands for 1."""
MOVE_FEATURES, POSITION_FEATURES, BOARD_FEATURES, STEPS = 161, 54, 2 * 6 * 64, 2 * 6 * 64
EVEN_ODDS = 300
"""A lead of this many centipawns is taken to multiply the odds of winning by e."""
VALUES = np.array([1, 3, 3, 5, 9, 0], np.float32)
KINDS = np.arange(6)[:, None]
ONE = np.uint64(1)


class Features(NamedTuple):
    of_moves: NDArray[np.int8]
    of_positions: NDArray[np.int8]
    boards: NDArray[np.uint8]
    """A bit for each kind, side and square."""
    steps: NDArray[np.int16]
    """For each move, two numbers below `STEPS`: its kind of man with its origin, and with its target."""
    counts: Integers


def expectation(centipawns: Integers) -> Floats:
    """The share of a point that a score is worth."""
    share: Floats = (1 + np.tanh(centipawns.astype(np.float32) / (2 * EVEN_ODDS))) / 2
    return share


def features_of(records: Records) -> Features:
    positions, moves, counts = records
    kinds, ours = positions["kinds"].T.astype(np.uint64), positions["ours"].astype(np.uint64)
    men = np.stack([kinds & ours, kinds & ~ours], axis=1)
    before = attacks.control(men)
    tallies = _tallies(men, before)
    of_positions = [tallies, *_of_standards(positions["standards"]), *_of_position(positions, men)]

    owner = np.repeat(np.arange(len(counts)), counts)
    play = _Play(moves["code"], men[..., owner], Control(*(each[..., owner] for each in before)))
    of_moves = [
        _tallies(play.men_after, play.after) - tallies[:, owner],
        *_of_scores(moves, positions["standards"][owner]),
        *play.geometry(),
        *play.safety(),
        *play.aims(),
        *play.sequel(positions["last"][owner].T, positions["clock"][owner]),
        *play.answer(moves["reply"]),
    ]
    steps = np.stack([play.kind * 128 + play.origin, play.kind * 128 + 64 + play.target], axis=1)
    boards = np.ascontiguousarray(men.reshape(12, -1).T, "<u8").view(np.uint8)
    return Features(_packed(of_moves), _packed(of_positions), boards, steps.astype(np.int16), counts)


def _packed(rows: Rows) -> NDArray[np.int8]:
    stacked = np.concatenate([row.reshape(-1, row.shape[-1]) for row in rows], dtype=np.float32)
    stacked *= UNIT
    return np.rint(stacked.clip(-127, 127, out=stacked), out=stacked).astype(np.int8).T


def _count(bitboards: Bitboards) -> Floats:
    return np.bitwise_count(bitboards).astype(np.float32)


def _bit(squares: Integers) -> Bitboards:
    return ONE << squares.astype(np.uint64)


def _distance(one: Integers, other: Integers) -> Floats:
    steps = np.maximum(abs((one & 7) - (other & 7)), abs((one >> 3) - (other >> 3)))
    quarters: Floats = steps.astype(np.float32) / 4
    return quarters


def gap(better: Integers, worse: Integers) -> Floats:
    """On a logarithmic scale, as ten centipawns matter only between moves that are close."""
    size: Floats = np.log1p(np.maximum(better - worse, 0).astype(np.float32) / 25) / 2
    return size


def _tallies(men: Bitboards, control: Control) -> Floats:
    """For both sides. A position has them as they stand, and a move has the change that it makes."""
    sides, enemy = union(men), control.attacked[::-1]
    classes = np.stack([men[PAWNS], men[KNIGHTS] | men[BISHOPS], men[ROOKS], men[QUEENS]])
    around_king = attacks.king_steps(men[KINGS])
    rows: Rows = [
        _count(classes & control.endangered),
        _count(control.outnumbered),
        _count(control.pinned),
        _count(men[KINGS] & enemy),
        _count(sides & enemy) / 2,
        _count(sides & ~men[KINGS] & ~control.attacked) / 2,
        _count(control.attacked & ~sides) / 12,
        _count(control.checks & ~enemy),
        _count(around_king & enemy) / 2,
        _count(around_king & control.twice[::-1] & ~control.twice),
        _count(around_king & ~enemy & ~sides) / 3,
        _count(men[PAWNS] & control.by_kind[PAWNS]) / 2,
        _count(men[PAWNS] & attacks.behind(men[PAWNS])),
    ]
    return np.concatenate([row.reshape(-1, row.shape[-1]) for row in rows])


def _of_standards(standards: Integers) -> Rows:
    best, second, median, _ = standards.T
    return [4 * expectation(best) - 2, gap(best, second), gap(best, median), best >= MATE_FOUND]


def _of_position(positions: NDArray[np.void], men: Bitboards) -> Rows:
    material = np.tensordot(VALUES, _count(men), 1)
    return [
        material.sum(axis=0) / 40 - 1,
        (material[0] - material[1]) / 5,
        _count(men[QUEENS]),
        np.log1p(positions["ply"]) - 3.5,
        np.log1p(positions["clock"]) / 2,
        np.log(positions["choices"]) - 3,
        positions["last"].T == 0,
    ]


def _of_scores(moves: NDArray[np.void], standards: Integers) -> Rows:
    scores, best = moves["scores"].T, standards.T[0]
    lost = expectation(best) - expectation(scores)
    mates = [scores[-1] == MATE - 1, scores[-1] >= MATE_FOUND, scores[1:] <= -MATE_FOUND]
    return [gap(best, scores), 4 * lost, scores >= best, *mates, scores[-1] == 0, moves["deep"]]


class _Play:
    """Moves, each with the board before it and after it."""

    def __init__(self, codes: Integers, men: Bitboards, before: Control) -> None:
        self.origin, landing, self.manner = codes & 63, codes >> 6 & 63, codes >> 12
        self.men, self.before, self.left = men, before, _bit(self.origin)
        castles, short = self.manner == CASTLING, landing > self.origin
        self.target = np.where(castles, np.where(short, 6, 2), landing)
        self.reached = _bit(self.target)
        self.kind = (men[:, 0] & self.left).argmax(axis=0)
        self.promotes = (self.manner >= KNIGHT) & (self.manner <= QUEEN)
        self.new_kind = np.where(self.promotes, self.manner - 1, self.kind)
        taken = _bit(np.where(self.manner == PASSING, landing - 8, landing))
        self.victim = men[:, 1] & taken != 0

        self.men_after = men & ~(self.left | taken)
        self.men_after[:, 0] |= (self.new_kind == KINDS) * self.reached
        self.men_after[ROOKS, 0] |= castles * _bit(np.where(short, 5, 3))
        self.after = attacks.control(self.men_after)
        self.sides = union(self.men_after)
        self.reach = attacks.reach(self.new_kind, self.reached, ~union(self.sides))

    def geometry(self) -> Rows:
        origin, target, pawns = self.origin, self.target, self.men_after[PAWNS]
        kings = np.bitwise_count(self.men[KINGS] - ONE).astype(np.int64)
        file = FILE_A << (target & 7).astype(np.uint64)
        stopped = attacks.behind(pawns[1] | attacks.beside(pawns[1]))
        return [
            self.kind == KINDS,
            self.victim[:KINGS],
            self.victim.any(axis=0) * (VALUES @ self.victim - VALUES[self.kind]) / 4,
            self.manner == CASTLING,
            self.manner == QUEEN,
            self.promotes & (self.manner != QUEEN),
            ((target >> 3) - (origin >> 3)) / 2,
            _distance(origin, target),
            _distance(kings, target),
            2 * (_distance(kings, target) - _distance(kings, origin)),
            pawns & file == 0,
            stopped & self.reached == 0,
            attacks.behind(attacks.beside(pawns[1])) & self.reached == 0,
            pawns[1] >> 8 & self.reached != 0,
            attacks.beside(pawns[0]) & self.reached != 0,
        ]

    def safety(self) -> Rows:
        """Of the man, where it stood and where it lands."""
        rows: Rows = []
        for control, square in ((self.before, self.left), (self.after, self.reached)):
            own = [
                control.by_kind[PAWNS, 0],
                control.endangered[0],
                control.outnumbered[0],
                control.pinned[0],
            ]
            rows.append(
                np.vstack([control.by_kind[:, 1], control.attacked, control.twice, *own]) & square != 0
            )
        return [*rows, np.stack([self.before.endangered[1], self.before.pinned[1]]) & self.reached != 0]

    def aims(self) -> Rows:
        """What the man attacks and defends from its new square."""
        before, after, theirs = self.before, self.after, self.men_after[:, 1]
        blockers = self.reach & self.sides[1]
        beyond = attacks.reach(self.new_kind, self.reached, ~union(self.sides) | blockers) & ~self.reach
        earlier = attacks.reach(self.kind, self.left, ~union(union(self.men)))
        return [
            theirs & self.reach != 0,
            theirs[ROOKS:] & beyond != 0,
            _count(self.reach & (after.endangered[1] | theirs[KINGS])),
            _count(self.reach & after.outnumbered[1]),
            _count(self.reach & after.pinned[1]),
            _count(self.reach & before.endangered[0] & self.sides[0]),
            _count(self.reach & before.outnumbered[0] & self.sides[0]),
            _count(after.endangered & ~before.endangered),
            _count(np.stack([self.reach, earlier]) & ~self.sides[0] & ~after.attacked[1]) / 5,
            _count(self.reach & attacks.king_steps(self.men[KINGS])) / 2,
            _count(earlier & self.sides[1]) / 2,
            _count(self.reach & after.checks[0] & ~after.attacked[1]),
        ]

    def sequel(self, last: Integers, clock: Integers) -> Rows:
        """How it follows from the last moves: theirs, ours, and theirs before that."""
        known, origins, targets = last != 0, last & 63, last >> 6
        arrived = known * _bit(targets)
        their_kind = (self.men[:, 1] & arrived[0]).argmax(axis=0)
        # Their man's attacks are found as if it were ours, on the board turned over.
        empty = ~union(union(self.men))
        menaced = attacks.reach(their_kind, arrived[0].byteswap(), empty.byteswap()).byteswap()
        captured = (clock == 0) & ((their_kind != PAWNS) | ((origins[0] ^ targets[0]) & 7 != 0))
        threatened = menaced & self.before.endangered[0]
        return [
            arrived & self.reached != 0,
            captured & (arrived[0] & self.reached != 0),
            captured & known[0],
            arrived[1] & self.left != 0,
            known[:2] & (origins[:2] == self.target),
            known[1] & (origins[1] == self.target) & (targets[1] == self.origin),
            known[:2] * _distance(targets[:2], self.target),
            known[:2] * _distance(targets[:2], self.origin),
            arrived & self.reach != 0,
            arrived[0] & self.after.endangered[1] != 0,
            np.stack([self.left, self.reached]) & menaced != 0,
            threatened != 0,
            threatened & self.after.endangered[0] != 0,
        ]

    def answer(self, replies: Integers) -> Rows:
        """How easy the best reply is to see."""
        known, origin, target = replies != 0, replies & 63, replies >> 6 & 63
        left, reached = known * _bit(origin), known * _bit(target)
        victim = self.men_after[:, 0] & reached != 0
        return [
            self.men_after[:, 1] & left != 0,
            victim.any(axis=0),
            VALUES @ victim / 4,
            np.stack([self.reached, self.after.checks[1], self.after.attacked[0]]) & reached != 0,
            self.before.attacked[1] & reached != 0,
            known * _distance(origin, target),
            known * ((target >> 3) - (origin >> 3)) / 3,
        ]
