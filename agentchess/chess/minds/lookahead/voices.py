"""What the pieces say of a move: what each would be worth after it, and how that compares with now."""

from mmap import mmap

import chess

from agentchess.chess.army.explanation import Voice, figure
from agentchess.chess.army.post import Post, effect_of, posts_on
from agentchess.chess.kernel.notation import game_of

NOTICEABLE = 25
"""In centipawns. A smaller change says little, as the turn passing can move a worth by so much."""


def voices(board: chess.Board, move: chess.Move, network: mmap) -> dict[Voice, float]:
    """Each voice, with the change in its worth."""
    from agentchess.chess.kernel.searcher import Searcher

    searcher, pieces = Searcher(network=network), posts_on(board, board.turn)
    searcher.set_up(game_of(board))
    worths = [searcher.worth(me.square) for me in pieces]

    effect, after = effect_of(board, move), board.copy(stack=False)
    after.push(move)
    searcher.set_up(game_of(after))
    said = {}
    for me, before in zip((me.after(effect) for me in pieces), worths, strict=True):
        worth = searcher.worth(me.square)
        change = worth - before if abs(worth - before) >= NOTICEABLE else 0
        said[_voice(me, worth, change)] = change / 100
    return said


def _voice(me: Post, worth: int, change: int) -> Voice:
    claim = f"I am worth {figure(worth / 100)}"
    if me.kind == chess.KING:
        claim = f"my square is worth {figure(worth / 100)} against an average one"
    if change:
        claim += f", {'up' if change > 0 else 'down'} from {figure((worth - change) / 100)}"
    return Voice(me.square, worth / 100, f"{me.title}: {claim}")
