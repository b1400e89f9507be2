"""Late positions that a whole game could have led to, for the minds that count what is left."""

from agentchess.core.referee.live import LiveGame
from agentchess.core.referee.players.mind import mind_player
from agentchess.stratego.board import HOMES
from agentchess.stratego.game import Stratego
from agentchess.stratego.pieces import ARMY, BLUE, RED, Piece
from tests.stratego.positions import arrange

RED_FORT, BLUE_FORT = "rF@00 rB@10 rB@01", "bF@99 bB@89 bB@98"


def ending(pieces, red="belief", blue="@human", seed=0, **rules):
    """All the other pieces have been captured. A piece that has moved gets a free square as its origin."""
    game = LiveGame(Stratego(**rules), [red, blue], seed=seed, hire=mind_player)
    position = arrange(game.state, pieces).position
    for side in RED, BLUE:
        living = {
            square: piece for square, piece in enumerate(position.board) if piece and piece.side == side
        }
        origins = [each for each in HOMES[side] if each not in living or living[each].moved]
        ranks = [rank for rank, count in ARMY.items() for _ in range(count)]
        for square, piece in living.items():
            ranks.remove(piece.rank)
            if piece.moved:
                position.board[square] = piece._replace(origin=origins.pop(len(origins) // 2))
        position.captured += [Piece(side, *each, True, True) for each in zip(ranks, origins, strict=True)]
    return game
