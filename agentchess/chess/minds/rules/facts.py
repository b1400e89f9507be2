"""What a piece perceives, as CLIPS facts relative to itself. `vocabulary.clp` defines them."""

import random
from collections.abc import Iterator, Sequence
from functools import cache

import chess

from agentchess.chess.army.post import Effect, Post, effect_of
from agentchess.chess.minds.own.sight import centrality, diamond, direction, own_rank, within
from agentchess.chess.minds.rules.news import News
from agentchess.chess.values import WORTH

START = chess.BaseBoard()
NAMES = chess.SQUARE_NAMES


class Perception:
    """Everything is worked out on a board that holds only the pieces in sight."""

    def __init__(self, me: Post, board: chess.Board, radius: int, news: Sequence[News]) -> None:
        self.me, self.board, self.radius, self.news = me, board, radius, news
        self.seen = within(board, diamond(me.square, radius))
        self.enemy_king = next((item.square for item in news if item.topic == "enemy-king"), None)

    def facts(self, moves: Sequence[chess.Move], came_from: chess.Square | None, seed: int) -> list[str]:
        dice = random.Random(seed)
        facts = [self._myself(), *map(self._rumour, self.news)]
        others = self.seen.occupied & ~chess.BB_SQUARES[self.me.square]
        facts += map(self._sighting, chess.scan_forward(others))
        for move in moves:
            facts += self._prospects(move, came_from, dice.randrange(100))
        return facts

    def _myself(self) -> str:
        me = self.me
        # An army that is mustered in mid-game has no memory of the moves before.
        moved = me.moved or not START.pieces_mask(me.kind, me.color) & chess.BB_SQUARES[me.square]
        return (
            f"(me (kind {chess.piece_name(me.kind)}) (worth {WORTH[me.kind]}) (square {NAMES[me.square]})"
            f"{self._ground(self.seen, me.square)}{_flag('moved', moved)} (radius {self.radius}))"
        )

    def _rumour(self, news: News) -> str:
        return f"(news (of {news.topic}){'' if news.square is None else self._bearing(news.square)})"

    def _sighting(self, square: chess.Square) -> str:
        me, seen, bit = self.me, self.seen, chess.BB_SQUARES[square]
        friend = bool(seen.occupied_co[me.color] & bit)
        threatens = not friend and seen.attacks_mask(square) & chess.BB_SQUARES[me.square]
        return (
            f"(see (side {'friend' if friend else 'enemy'}) (square {NAMES[square]})"
            f"{self._other(seen, square)}{self._bearing(square)}{_flag('attacks-me', threatens)})"
        )

    def _prospects(self, move: chess.Move, came_from: chess.Square | None, luck: int) -> Iterator[str]:
        me, name, effect = self.me, move.uci(), effect_of(self.board, move)
        square, after = me.after(effect).square, self._after(effect)

        slots = self._bearing(square) + self._ground(after, square)
        if effect.captured is not None and self.seen.occupied & chess.BB_SQUARES[effect.captured]:
            slots += f" (takes {NAMES[effect.captured]})"
        if move.promotion:
            slots += f" (becomes {chess.piece_name(move.promotion)})"
        if (king := self.enemy_king) is not None:
            distance = chess.square_manhattan_distance
            slots += f" (nearer-king {distance(me.square, king) - distance(square, king)})"
        slots += _flag("castles", len(effect.steps) > 1) + _flag("back", square == came_from)
        yield f"(move (id {name}){slots} (luck {luck}))"

        for target in chess.scan_forward(after.attacks_mask(square) & after.occupied_co[not me.color]):
            yield f"(threat (move {name}) (square {NAMES[target]}){self._other(after, target)})"
        if (king := after.king(not me.color)) is not None:
            yield f"(siege (move {name}){_siege(after, king, me.color)})"

    def _after(self, effect: Effect) -> chess.BaseBoard:
        after = self.seen.copy()
        if effect.captured is not None:
            after.remove_piece_at(effect.captured)
        for origin in effect.steps:
            after.remove_piece_at(origin)
        for square, kind in effect.steps.values():
            after.set_piece_at(square, chess.Piece(kind, self.me.color))
        return after

    def _bearing(self, square: chess.Square) -> str:
        return _bearing(self.me.color, self.me.square, square)

    def _ground(self, board: chess.BaseBoard, square: chess.Square) -> str:
        """What it is like to stand on a square."""
        color = self.me.color
        slots = f" (rank {own_rank(color, square)}) (centre {centrality(square)})"
        if attackers := board.attackers_mask(not color, square):
            least = next(kind for kind in chess.PIECE_TYPES if board.pieces_mask(kind, not color) & attackers)
            slots += f" (danger {_strength(least, self.me.kind)})"
        return slots + _flag("guarded", board.attackers_mask(color, square))

    def _other(self, board: chess.BaseBoard, square: chess.Square) -> str:
        kind = board.piece_type_at(square)
        assert kind is not None
        is_white = bool(board.occupied_co[chess.WHITE] & chess.BB_SQUARES[square])
        return _description(kind, self.me.kind) + _flag("guarded", board.attackers_mask(is_white, square))


@cache
def _bearing(color: chess.Color, origin: chess.Square, square: chess.Square) -> str:
    if square == origin:
        return " (distance 0)"
    distance = chess.square_manhattan_distance(origin, square)
    return f" (direction {direction(color, origin, square)}) (distance {distance})"


@cache
def _description(kind: chess.PieceType, mine: chess.PieceType) -> str:
    return f" (kind {chess.piece_name(kind)}) (worth {WORTH[kind]}) (strength {_strength(kind, mine)})"


def _strength(kind: chess.PieceType, mine: chess.PieceType) -> str:
    return "weaker" if WORTH[kind] < WORTH[mine] else "stronger" if WORTH[kind] > WORTH[mine] else "equal"


def _siege(after: chess.BaseBoard, king: chess.Square, color: chess.Color) -> str:
    """How the enemy king would stand. It is lifted off the board, as it cannot hide behind itself."""
    after.remove_piece_at(king)
    covered = chess.BB_EMPTY
    for square in chess.scan_reversed(after.occupied_co[color]):
        covered |= after.attacks_mask(square)
    free = ~(covered | after.occupied_co[not color]) & chess.BB_ALL
    room, reached = chess.BB_EMPTY, chess.BB_SQUARES[king]
    while reached != room:
        room = reached
        wide = room | (room << 1) & ~chess.BB_FILE_A & chess.BB_ALL | (room >> 1) & ~chess.BB_FILE_H
        reached = room | (wide | wide << 8 | wide >> 8) & free
    escapes = (chess.BB_KING_ATTACKS[king] & free).bit_count()
    return f"{_flag('check', covered & chess.BB_SQUARES[king])} (escapes {escapes}) (room {room.bit_count()})"


def _flag(slot: str, value: object) -> str:
    """A slot that is left out reads `no`."""
    return f" ({slot} yes)" if value else ""
