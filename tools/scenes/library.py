"""Openings, the explorer, My games and the progress page. A weak engine stands in for the player."""

import contextlib
import datetime
import random
from collections.abc import Callable, Iterator
from pathlib import Path

import chess.pgn
from agentchess_gui.chess.state.game import stamp
from agentchess_gui.chess.state.mind_player import EngineOptions
from agentchess_gui.chess.window import open_window
from chess.engine import Limit

from agentchess import Engine
from agentchess.chess.formats.pgn import game_text
from agentchess.core.support.data_folder import data_folder
from agentchess.library.openings import catalogue
from agentchess.review import annotated, rated_games, review_game
from tests.gui.chess.driver import ChessDriver

Shoot = Callable[[str], None]

IN_THE_DOCS = ("openings", "explorer", "progress")
GAMES, PLIES = 20, 60
PLAYED = {
    chess.WHITE: ("giuoco piano", "two knights", "B22", "french advance", "caro advance", "scandinavian"),
    chess.BLACK: ("sicilian", "sicilian closed", "slav", "london"),
}


def play_games(folder: Path) -> None:
    """Each is stopped early, and goes to the side that stands better."""
    rng, began = random.Random(1), datetime.datetime.now() - datetime.timedelta(days=2 * GAMES + 1)
    (folder / "games").mkdir(parents=True)
    with Engine("lookahead:level=2", seed=1) as weak, Engine("lookahead") as judge:
        for number in range(GAMES):
            color, rating = number % 3 > 0, rng.randrange(1000, 1500, 50)
            board = catalogue(folder).search(rng.choice(PLAYED[color]))[0].board()
            while board.ply() < PLIES and not board.is_game_over():
                board.push(weak.decide(board, Limit(depth=2)).move)
            game = chess.pgn.Game.from_board(board)
            review = review_game(game, judge, Limit(depth=4))
            lead = review.evaluations[-1].score(mate_score=1000)
            white = 1 if lead > 150 else 0 if lead < -150 else 0.5
            began += datetime.timedelta(days=2, minutes=rng.randrange(-40, 40))
            names = "Human", f"AgentChess lookahead:rating={rating}"
            game.headers.update(
                White=names[not color], Black=names[color], Site="AgentChess", Date=f"{began:%Y.%m.%d}"
            )
            game.headers["Result"] = {1: "1-0", 0: "0-1", 0.5: "1/2-1/2"}[white]
            (folder / "games" / f"{stamp(began)}.pgn").write_text(game_text(annotated(game, review)), "utf-8")
            rated_games.count(folder, stamp(began), began, rating, white if color else 1 - white)


def empty(user: ChessDriver, shoot: Shoot) -> None:
    for place in "My games", "Progress", "Explorer tab":
        user.click(place)
        user.idle(0.3)
        shoot(f"empty-{place.split()[0].lower()}")
        user.key("escape")


def openings(user: ChessDriver, shoot: Shoot) -> None:
    user.click("Openings")
    user.write("najdorf")
    user.wait(lambda: "Analyse" in user.names)
    user.key("down", "down")
    shoot("openings")
    user.key("escape")


def games(user: ChessDriver, shoot: Shoot) -> None:
    if not (data_folder() / "games").exists():
        play_games(data_folder())
    user.click("My games")
    user.wait(lambda: "Game 1" in user.names)
    shoot("my-games")
    user.key("escape")
    user.click("Progress")
    user.wait(lambda: "Rating" in [target.name for target in user.app.widgets.targets])
    shoot("progress")
    user.key("escape")
    user.click("Explorer tab")
    user.wait(lambda: "Explore e4" in user.names)
    user.click("Explore e4")
    user.wait(lambda: "Explore c5" in user.names)
    user.point((0, 0))
    shoot("explorer")


@contextlib.contextmanager
def window(size: tuple[int, int]) -> Iterator[ChessDriver]:
    with open_window(size, EngineOptions(seed=1)) as app:
        yield ChessDriver(app)


ALL = empty, openings, games
FOR_THE_DOCS = openings, games
