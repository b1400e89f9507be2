"""The ways in which a person ends a game: by resigning, or by offering or claiming a draw."""

from functools import partial

import chess

from agentchess.chess.endings import DRAW, Ending, is_hopeless

from ..toolkit.session import Prompt
from .state.draws import LONG_GAME, accepts_draw
from .state.game import AGREEMENT, RESIGNATION, side
from .state.session import Session

PLAY_ON = "Play on", lambda: None


def resign(session: Session) -> None:
    game = session.game
    if game.live and game.humans:
        color = game.board.turn if game.board.turn in game.humans else not game.board.turn
        drawn = is_hopeless(game.board, not color)
        outcome = "cannot mate any more, so the game is drawn" if drawn else "wins the game"
        # The engine may move while the question stands.
        answers = ("Resign", partial(session.playing.lose, color, RESIGNATION)), PLAY_ON
        session.prompt = Prompt(f"Resign as {side(color)}?", f"{side(not color)} {outcome}.", answers)


def draw(session: Session) -> None:
    game = session.game
    if not game.live or not game.humans:
        return
    agree = partial(session.playing.finish, Ending(DRAW, AGREEMENT))
    if claim := game.claim:
        session.playing.finish(claim)
    elif move := session.moving.claiming_move:
        san = game.board.san(move)
        answers = (f"Claim with {san}", partial(_claim_with, session, move)), PLAY_ON
        session.prompt = Prompt("Claim a draw?", f"After {san} the game can be claimed as drawn.", answers)
    elif len(game.humans) == 2:
        answers = ("Agree to a draw", agree), PLAY_ON
        session.prompt = Prompt("A draw is offered", "Do both players agree?", answers)
    elif game.rated and game.board.ply() < LONG_GAME:
        # An offer after every move would earn a rating from the opponent's first slip.
        session.tell(f"In a rated game, a draw can be agreed from move {LONG_GAME // 2 + 1} on.")
    elif accepts_draw(game, not game.humans[0]):
        agree()
    else:
        session.tell(f"{game.name(not game.humans[0])} declines the draw.")


def _claim_with(session: Session, move: chess.Move) -> None:
    if move == session.moving.claiming_move:
        session.moving.move(move)
        draw(session)
