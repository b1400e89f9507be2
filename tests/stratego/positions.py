"""Positions for tests, and games between minds in this process."""

from agentchess.core.referee.live import LiveGame
from agentchess.stratego.game import Stratego
from agentchess.stratego.pieces import BY_SYMBOL, Piece

RED_ROWS = "FB8sB479B8\nBB31555583\n6724898974\n967B669999\n"
BLUE_ROWS = "967B669999\n6724898974\nBB31555583\nFB8sB479B8\n"


def arrange(state, pieces, to_act=0):
    """`r1@45` is Red's marshal at x=4, y=5. After it, `m` says that it has moved and `!` that it is known."""
    state.setting_up, state.to_act = False, to_act
    for word in pieces.split():
        square = int(word[3]) + 10 * int(word[4])
        rank, marks = BY_SYMBOL[word[1]], word[5:]
        state.position.board[square] = Piece("rb".index(word[0]), rank, square, "m" in marks, "!" in marks)
    return state


def state_with(pieces, to_act=0, **options):
    return arrange(Stratego(**options).start(), pieces, to_act)


def play(state, *moves):
    for text in moves:
        state.apply(Stratego().read_action(state, text))
    return state


def live(pieces, red="@human", blue="@human", to_act=0, **options):
    game = LiveGame(Stratego(), [red, blue], **options)
    arrange(game.state, pieces, to_act)
    return game
