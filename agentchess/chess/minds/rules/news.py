"""What is broadcast to all pieces, however little they see."""

from typing import NamedTuple

import chess

from agentchess.chess.army.post import Post
from agentchess.chess.minds.own.sight import diamond, within
from agentchess.chess.values import WORTH

OPENING_MOVES = 10
ENDGAME_MATERIAL = 13


class News(NamedTuple):
    topic: str
    square: chess.Square | None = None

    def __str__(self) -> str:
        return self.topic if self.square is None else f"{self.topic} {chess.square_name(self.square)}"


def game_news(board: chess.Board) -> list[News]:
    """From the supervisor, which keeps the tally of the game."""
    enemies = board.occupied_co[not board.turn]
    officers = sum(
        WORTH[kind] * board.pieces_mask(kind, not board.turn).bit_count()
        for kind in (chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN)
    )
    if officers <= ENDGAME_MATERIAL:
        news = [News("endgame")]
    else:
        news = [News("opening" if board.fullmove_number <= OPENING_MOVES else "middlegame")]
    if not enemies & board.queens:
        news.append(News("enemy-queen-captured"))
    if not officers:
        news.append(News("enemy-has-no-officers"))
    return news


def sightings(me: Post, board: chess.Board, radius: int) -> tuple[News, ...]:
    """From a piece, which can tell only of what it sees."""
    seen = within(board, diamond(me.square, radius))
    news = []
    if (enemy_king := seen.king(not me.color)) is not None:
        news.append(News("enemy-king", enemy_king))
    if me.kind == chess.KING:
        news.append(News("our-king", me.square))
        if seen.attackers_mask(not me.color, me.square):
            news.append(News("check"))
    return tuple(news)
