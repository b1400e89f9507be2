"""The Review tab of the chess window."""

from scenes.chess import OPERA, Shoot, window

from tests.gui.chess.driver import ChessDriver

__all__ = ["window"]

IN_THE_DOCS = ("review",)
EVALUATED = """1. e4 { [%eval 0.2] } e5 { [%eval 0.3] } 2. Bc4 Nc6 3. Qh5 { [%eval -0.3] }
Nf6?? { Blunder. g6 was best. [%eval #1] } ( 3... g6 4. Qf3 Nf6 ) 4. Qxf7# 1-0"""


def paste(user: ChessDriver, text: str) -> None:
    former = user.game
    user.app.commands.import_export.take_text(text)
    user.wait(lambda: user.game is not former)
    user.click("Review tab")


def reviewed(user: ChessDriver, shoot: Shoot) -> None:
    paste(user, OPERA)
    shoot("review-offered")
    user.click("Review the game")
    user.wait(lambda: user.session.reviewing.review, 300)
    shoot("review-overview")
    reviewing = user.session.reviewing
    moves = reviewing.digest.key_moves
    user.session.show(reviewing.nodes[max(moves, key=lambda move: move.loss).ply])
    shoot("review")
    user.click("Better 3")
    shoot("review-line")
    user.session.show(reviewing.nodes[[move for move in moves if move.praise][-1].ply])
    shoot("review-praise")


def evaluated(user: ChessDriver, shoot: Shoot) -> None:
    paste(user, EVALUATED)
    user.wait(lambda: user.session.reviewing.review)
    user.click("Next key move")
    shoot("review-evaluations")


FOR_THE_DOCS = (reviewed,)
ALL = reviewed, evaluated
