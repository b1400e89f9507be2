import functools
from contextlib import closing

import chess

from agentchess.chess.traces import TracedGame

AFTER_E4_D5 = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"


@functools.cache
def played(mind="classic", fen=AFTER_E4_D5, plies=2):
    with closing(TracedGame(mind, chess.Board(fen))) as game:
        return list(game.play(range(plies)))
