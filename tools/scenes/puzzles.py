"""The views of the puzzles, in the chess window."""

import chess
from chess.engine import Limit
from scenes.chess import Shoot, window

from agentchess import Engine
from agentchess.chess.formats.pgn import parse_games
from agentchess.review import review_game
from agentchess.review.mistakes import mistakes
from agentchess.review.puzzles.store import PuzzleStore
from agentchess.review.puzzles.trainer import Choice, Trainer
from tests.gui.chess.driver import ChessDriver

__all__ = ["window"]

IN_THE_DOCS = ("puzzle",)
LEGAL = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0"


def ready(user: ChessDriver) -> None:
    user.wait(lambda: user.session.moving.movable is not None)


def explained(user: ChessDriver) -> None:
    now = user.session.activity.round
    user.wait(lambda: now.over and now.explanation and now.result)


def play(user: ChessDriver, move: chess.Move) -> None:
    ready(user)
    user.write(move.uci())
    user.key("return")


def solved(user: ChessDriver, shoot: Shoot) -> None:
    user.click("Puzzles")
    ready(user)
    solving = user.session.activity
    solving.trainer = Trainer(user.session.store.folder, print, seed=1)
    for theme in "deflection", "mateIn2", "fork":
        solving.choose(Choice(theme=theme, rating=1200))
        ready(user)
        while not solving.round.attempt.finished:
            play(user, solving.round.attempt.rest[0])
        explained(user)
    shoot("solved")
    user.point("Reason 1")
    user.wait(lambda: user.app.screen.scene.speech)
    shoot("puzzle")
    user.click("Analyse")
    user.wait(lambda: user.session.analyzers.best_lines.so_far)
    shoot("analysis")
    user.key("escape")


def missed(user: ChessDriver, shoot: Shoot) -> None:
    solving = user.session.activity
    solving.choose(Choice())
    ready(user)
    shoot("task")
    now = solving.round
    play(user, next(move for move in now.attempt.board.legal_moves if move != now.attempt.rest[0]))
    user.wait(lambda: now.tried)
    shoot("wrong")
    user.key("ctrl+h", "ctrl+h")
    user.wait(lambda: now.hint_words)
    shoot("hint")
    user.click("Solution")
    explained(user)
    shoot("solution")
    user.click("Change")
    user.wait(lambda: user.app.dialog.sources)
    shoot("choose")
    user.click("My mistakes", "Solve")
    shoot("no-mistakes")


def retried(user: ChessDriver, shoot: Shoot) -> None:
    [game] = parse_games(LEGAL)
    with Engine("lookahead", seed=0) as engine:
        errors = mistakes(game, review_game(game, engine, Limit(nodes=20_000)), chess.BLACK)
    PuzzleStore(user.session.store.folder).keep(errors)
    user.app.commands.retry(errors[-1:])
    ready(user)
    shoot("retry")
    play(user, errors[-1].best)
    explained(user)
    shoot("retried")
    user.write(" ")
    shoot("retries-over")


ALL = solved, missed, retried
FOR_THE_DOCS = (solved,)
