"""How like people `lookahead:rating=N` plays: in GAMES that it was not fitted to, against itself, and when it
has won. Only the tenth of the games that `agentchess train people` keeps for a test is used.

No figure but the last depends on the machine's load.
"""

import random
import statistics
import time
from collections import Counter
from pathlib import Path

import chess
import chess.engine
import click
import numpy as np

from agentchess import AgentChessError, Engine
from agentchess.chess.kernel.notation import decode
from agentchess.chess.minds.lookahead.rated import HIGHEST, LOWEST
from agentchess.chess.minds.lookahead.rated.model import Model, read_model
from agentchess.chess.minds.lookahead.rated.records import MIRROR
from agentchess.chess.training.rated.duels import play_out, result
from agentchess.chess.training.rated.figures import table
from agentchess.chess.training.rated.games import TEST, RatedGame, read_rated
from agentchess.chess.training.rated.judging import DECIDED, Trial
from agentchess.chess.training.rated.steps import try_model
from agentchess.cli.options import FILE
from agentchess.core.referee.statistics import wilson_interval
from agentchess.core.support.progress import track

GAP = 400
STRONGER = (LOWEST + GAP, 1400, 1800, 2100, HIGHEST)
WON = {
    "queen and king": "8/8/8/4k3/8/8/8/3QK3 w - - 0 60",
    "rook and king": "8/8/8/4k3/8/8/8/R3K3 w - - 0 60",
    "a queen up, with rooks and pawns": "r5k1/pp3ppp/8/8/8/8/PP3PPP/R2Q2K1 w - - 0 30",
}
STOCKFISH_DEPTH = 10


def duels(model: Model, games: int) -> None:
    for rating in track(STRONGER, "Duels"):
        boards, colors = [chess.Board() for _ in range(games)], [number % 2 for number in range(games)]
        pair = rating, rating - GAP
        play_out(model, boards, [pair[::-1] if white else pair for white in colors], rating)
        points = [abs(1 - white - result(board)) for board, white in zip(boards, colors, strict=True)]
        margin = 1.96 * statistics.stdev(points) / games**0.5
        length = statistics.median(board.fullmove_number for board in boards)
        click.echo(
            f"{rating} scores {statistics.mean(points):.0%} ±{100 * margin:.0f} against {rating - GAP} in "
            f"{games} games: {points.count(0.5)} drawn, median {length:.0f} moves"
        )


def endings(model: Model, games: int, rating: int = 1500) -> None:
    for name, fen in WON.items():
        boards = [chess.Board(fen) for _ in range(games)]
        play_out(model, boards, [(rating, rating)] * games, 0)
        ends = Counter(map(_end, boards))
        low, high = wilson_interval(ends["won"], games)
        length = statistics.median(len(board.move_stack) for board in boards) / 2
        counts = ", ".join(f"{count} {end}" for end, count in ends.most_common())
        click.echo(f"{rating}, {name}: {counts} (wins {low:.0%} to {high:.0%}), median {length:.0f} moves")


def _end(board: chess.Board) -> str:
    if board.is_checkmate():
        return "lost" if board.turn == chess.WHITE else "won"
    return outcome.termination.name.lower().replace("_", " ") if (outcome := board.outcome()) else "shuffled"


def second_opinion(program: str, model: Model, games: list[RatedGame], trial: Trial, count: int) -> None:
    """Our own search judges the table's losses, and shares the model's blind spots. Stockfish does not."""
    records, dice, losses = trial.batch.records, random.Random(0), []
    chances = np.split(trial.chances(model.calibration), records.starts[1:])
    codes, limit = (
        np.split(records.moves["code"], records.starts[1:]),
        chess.engine.Limit(depth=STOCKFISH_DEPTH),
    )
    with chess.engine.SimpleEngine.popen_uci(program) as judge:
        for index in track(dice.sample(range(len(codes)), min(count, len(codes))), "Stockfish"):
            game, ply = games[trial.games[index]], trial.plies[index]
            board = game.start.copy()
            for move in game.moves[:ply]:
                board.push(move)
            (code,) = dice.choices(codes[index].tolist(), chances[index].tolist())
            moves = decode(code ^ (0 if board.turn else MIRROR), board.chess960), game.moves[ply]
            best = judge.analyse(board, limit)
            infos = {best["pv"][0]: best}
            for move in moves:
                infos[move] = infos.get(move) or judge.analyse(board, limit, root_moves=[move])
            scores = {
                move: info["score"].relative.score(mate_score=10 * DECIDED) for move, info in infos.items()
            }
            scores = {move: min(max(score, -DECIDED), DECIDED) for move, score in scores.items()}
            losses.append([max(scores.values()) - scores[move] for move in moves])
    ours, theirs = np.array(losses).T
    margin = 1.96 * (ours - theirs).std() / len(losses) ** 0.5
    click.echo(
        f"By Stockfish, in {len(losses):,} moves: {ours.mean():.0f} : {theirs.mean():.0f} ±{margin:.0f}"
    )


def timing(people: str, game: RatedGame) -> None:
    board, seconds = game.start.copy(), []
    with Engine(f"lookahead:rating=1500,people={people}", seed=0) as engine:
        for move in game.moves:
            engine.muster(board)
            began = time.process_time()
            engine.decide(board)
            seconds.append(time.process_time() - began)
            board.push(move)
    click.echo(
        f"A decision takes {1000 * statistics.median(seconds):.0f} ms of CPU, the median of {len(seconds)}"
    )


@click.command(help=__doc__)
@click.argument("paths", metavar="GAMES...", type=FILE, nargs=-1, required=True)
@click.option("--people", default="", metavar="FILE", help="A model of your own.")
@click.option("--positions", type=click.IntRange(100), default=6000, show_default=True)
@click.option(
    "--games", type=click.IntRange(2), default=30, show_default=True, help="Of each duel and ending."
)
@click.option("--stockfish", metavar="PROGRAM", help="Has it judge a quarter of the positions too.")
def main(paths: tuple[Path, ...], people: str, positions: int, games: int, stockfish: str | None) -> None:
    try:
        model = read_model(people)
        tested = [game for game in read_rated(paths) if game.part == TEST]
        trial = try_model(model, tested, positions)
    except AgentChessError as error:
        raise click.UsageError(str(error)) from None
    click.echo("\n".join(table(trial, model.calibration)))
    if stockfish:
        second_opinion(stockfish, model, tested, trial, positions // 4)
    duels(model, games)
    endings(model, games)
    timing(people, max(tested[:10], key=lambda game: len(game.moves)))


if __name__ == "__main__":
    main()
