"""Measures the referee's own cost for each move, and how many more games two cores play than one."""

import itertools
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chess
import chess.engine
import click

from agentchess.chess.referee.archive import PgnArchive
from agentchess.chess.referee.openings import builtin_openings
from agentchess.chess.referee.rules import Chess
from agentchess.core.referee.arena import Arena
from agentchess.core.referee.entrant import read_entrants
from agentchess.core.referee.fixture import Conditions
from agentchess.core.referee.limits import Limits, TimeControl
from agentchess.core.referee.results import Results
from agentchess.core.referee.schedule import Schedule
from agentchess.core.referee.tally import Tally


def own_cost(player: str, games: int, *, saved: bool) -> float:
    """Processor seconds a move in this process. The players think in their own."""
    pairing = tuple(read_entrants(Chess(), [player, player]))
    schedule = Schedule(Chess(), Conditions(Limits(TimeControl(600, 1), depth=1)))
    fixtures = schedule.series(pairing, games + 1, builtin_openings(0))
    with (
        tempfile.TemporaryDirectory() as folder,
        Arena() as arena,
        Results(Chess(), Path(folder, "r"), {}) as results,
    ):
        archive, tally, moves = PgnArchive(Path(folder, "games.pgn"), "Benchmark"), Tally(Chess()), 0
        records = arena.play(fixtures)
        next(records)  # Starts the players.
        began = time.process_time()
        for record in records:
            tally.add(record)
            moves += len(record.steps)
            if saved:
                results.add(record)
                archive.add(record)
        return (time.process_time() - began) / moves


def peer_cost(stockfish: str, games: int) -> float:
    """The same for a plain loop around python-chess's own engine driver."""
    moves, limit = 0, chess.engine.Limit(depth=1)
    with chess.engine.SimpleEngine.popen_uci(stockfish) as engine:
        began = time.process_time()
        for opening in itertools.islice(builtin_openings(0), games // 2):
            board = opening.board()
            while not board.is_game_over() and not board.is_repetition():
                board.push(engine.play(board, limit, info=chess.engine.INFO_SCORE).move or chess.Move.null())
                moves += 1
        return (time.process_time() - began) / moves


def match_seconds(games: int, concurrency: int) -> float:
    """From launch to exit."""
    arguments = ["match", "classic", "greedy", "--games", str(games), "--concurrency", str(concurrency)]
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "agentchess", *arguments], check=True, capture_output=True)
    return time.perf_counter() - began


@click.command(help=__doc__)
@click.option("--games", default=200, show_default=True, help="For the speed-up; 0 leaves it out.")
def main(games: int) -> None:
    players = ["random"]
    if stockfish := shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games"):
        players.append(f"uci:{stockfish}")
    for player in players:
        bare, saved = own_cost(player, 20, saved=False), own_cost(player, 20, saved=True)
        print(f"{player}: {1000 * bare:.3f} ms a move, {1000 * saved:.3f} ms with PGN and results (target 1)")
    if stockfish:
        peer = peer_cost(stockfish, 20)
        print(f"python-chess's driver: {1000 * peer:.3f} ms a move, {peer / bare:.1f} times the referee's")
    if games:
        one, two = match_seconds(games, 1), match_seconds(games, 2)
        print(
            f"{games} games: {one:.1f} s on one core, {two:.1f} s on two, {one / two:.2f} times (target 1.7)"
        )


if __name__ == "__main__":
    main()
