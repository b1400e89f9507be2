"""Matches limited by nodes, so that the result is the same on any machine, however busy.

Two minds meet; or, with --baseline, this copy of the program meets the one in another folder.
"""

import math
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

import chess
import chess.engine
import click

from agentchess import Engine
from agentchess.chess.endings import ending
from agentchess.chess.formats.positions import read_positions
from agentchess.chess.minds.book import balanced_openings
from agentchess.core.support.progress import track

HOPELESS, HOPELESS_PLIES = 700, 6
"""With --resign, a game ends when both sides have agreed for so long on a lead of so many centipawns."""
Z_95 = 1.96


class Player(Protocol):
    def __call__(self, board: chess.Board, game: int) -> tuple[chess.Move | None, chess.engine.Score]: ...


@contextmanager
def here(mind: str, limit: chess.engine.Limit | None) -> Iterator[Player]:
    with Engine(mind, seed=-1) as engine:

        def play(board: chess.Board, game: int) -> tuple[chess.Move | None, chess.engine.Score]:
            if engine.seed != game:
                engine.seed = game
                engine.new_game()
            decision = engine.decide(board, limit)
            return decision.move, decision.ranking[0].evaluation

        yield play


@contextmanager
def elsewhere(folder: Path, limit: chess.engine.Limit) -> Iterator[Player]:
    command = [sys.executable, "-m", "agentchess", "uci"]
    with chess.engine.SimpleEngine.popen_uci(command, cwd=folder, timeout=300) as engine:

        def play(board: chess.Board, game: int) -> tuple[chess.Move | None, chess.engine.Score]:
            result = engine.play(board, limit, game=game, info=chess.engine.INFO_SCORE)
            return result.move, result.info["score"].relative

        yield play


def play_game(white: Player, black: Player, opening: chess.Board, game: int, resign: bool) -> float:
    """White's points."""
    board, leads = opening.copy(), []
    while not (end := ending(board, claim_draw=True)):
        move, score = (white if board.turn else black)(board, game)
        assert move is not None and board.is_legal(move)
        leads.append(score.score(mate_score=30_000) * (1 if board.turn else -1))
        board.push(move)
        last = leads[-HOPELESS_PLIES:]
        if resign and len(last) == HOPELESS_PLIES and (min(last) > HOPELESS or max(last) < -HOPELESS):
            return float(last[0] > 0)
    return {"1-0": 1.0, "0-1": 0.0}.get(end.result, 0.5)


def match(
    title: str, one: Player, other: Player, openings: list[chess.Board], games: int, resign: bool
) -> None:
    points = []
    for game in track(range(games), title):
        opening = openings[game // 2 % len(openings)]
        if game % 2:
            points.append(1 - play_game(other, one, opening, game, resign))
        else:
            points.append(play_game(one, other, opening, game, resign))
    share = sum(points) / games
    low, high = interval(share, games)
    print(
        f"{title}: +{points.count(1)} ={points.count(0.5)} -{points.count(0)} in {games} games, "
        f"{share:.1%} ({low:.0%} to {high:.0%}), Elo {elo(share):+.0f} ({elo(low):+.0f} to {elo(high):+.0f})",
        flush=True,
    )


def interval(share: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval. Draws vary less than wins and losses, so it errs on the wide side."""
    middle = share + Z_95**2 / (2 * games)
    reach = Z_95 * math.sqrt(share * (1 - share) / games + (Z_95 / (2 * games)) ** 2)
    return (middle - reach) / (1 + Z_95**2 / games), (middle + reach) / (1 + Z_95**2 / games)


def elo(share: float) -> float:
    return (
        400 * math.log10(share / (1 - share))
        if 1e-9 < share < 1 - 1e-9
        else math.copysign(math.inf, share - 0.5)
    )


def built_in_openings() -> Iterator[chess.Board]:
    for opening in balanced_openings():
        board = chess.Board()
        for move in opening.moves:
            board.push(move)
        yield board


@click.command(help=__doc__)
@click.argument("minds", nargs=-1)
@click.option("--baseline", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--nodes", default=10_000, show_default=True, help="For each move against --baseline.")
@click.option(
    "--openings", type=click.Path(exists=True, path_type=Path), help="PGN or EPD.  [default: built in]"
)
@click.option("--resign", is_flag=True, help="End hopeless games early.")
def main(
    minds: tuple[str, ...],
    baseline: Path | None,
    games: int,
    nodes: int,
    openings: Path | None,
    resign: bool,
) -> None:
    boards = list(read_positions(openings) if openings else built_in_openings())
    random.Random(0).shuffle(boards)
    if baseline:
        limit = chess.engine.Limit(nodes=nodes)
        with here("lookahead", limit) as one, elsewhere(baseline, limit) as other:
            match(f"this copy against {baseline}", one, other, boards, games, resign)
    elif len(minds) == 2:
        with here(minds[0], None) as one, here(minds[1], None) as other:
            match(" against ".join(minds), one, other, boards, games, resign)
    else:
        raise click.UsageError("give two minds, or --baseline")


if __name__ == "__main__":
    main()
