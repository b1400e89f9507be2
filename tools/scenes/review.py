"""The Review tab of the chess window."""

from agentchess_gui.chess.state import reviewing
from chess.engine import Limit
from scenes.chess import Shoot, window

from tests.gui.chess.driver import ChessDriver

__all__ = ["window"]

IN_THE_DOCS = ("review",)
KING_HUNT = """[White "Edward Lasker"] [Black "George Thomas"] [Date "1912.??.??"] [Result "1-0"]

1. d4 e6 2. Nf3 f5 3. Nc3 Nf6 4. Bg5 Be7 5. Bxf6 Bxf6 6. e4 fxe4 7. Nxe4 b6 8. Ne5 O-O 9. Bd3 Bb7
10. Qh5 Qe7 11. Qxh7+ Kxh7 12. Nxf6+ Kh6 13. Neg4+ Kg5 14. h4+ Kf4 15. g3+ Kf3 16. Be2+ Kg2 17. Rh2+ Kg1
18. Kd2# 1-0"""
EVALUATED = """1. e4 { [%eval 0.2] } e5 { [%eval 0.3] } 2. Bc4 Nc6 3. Qh5 { [%eval -0.3] }
Nf6?? { Blunder. g6 was best. [%eval #1] } ( 3... g6 4. Qf3 Nf6 ) 4. Qxf7# 1-0"""


def paste(user: ChessDriver, text: str) -> None:
    former = user.game
    user.app.commands.import_export.take_text(text)
    user.wait(lambda: user.game is not former)
    user.click("Review tab")


def reviewed(user: ChessDriver, shoot: Shoot) -> None:
    reviewing.EFFORT = Limit(nodes=400_000)  # The same picture on any machine.
    paste(user, KING_HUNT)
    user.session.flipped = True
    shoot("review-offered")
    user.click("Review the game")
    user.wait(lambda: user.session.reviewing.review, 300)
    shoot("review-overview")
    nodes, moves = user.session.reviewing.nodes, user.session.reviewing.digest.key_moves
    user.session.show(nodes[max(moves, key=lambda move: move.loss).ply])
    shoot("review")
    user.click("Better 3")
    shoot("review-line")
    user.session.show(nodes[[move for move in moves if move.praise][-1].ply])
    shoot("review-praise")


def evaluated(user: ChessDriver, shoot: Shoot) -> None:
    paste(user, EVALUATED)
    user.wait(lambda: user.session.reviewing.review)
    user.click("Next key move")
    shoot("review-evaluations")


FOR_THE_DOCS = (reviewed,)
ALL = reviewed, evaluated
