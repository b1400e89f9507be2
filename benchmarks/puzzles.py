"""Whether the built-in puzzles are sound, how their ratings are estimated, and what a large file costs.

python benchmarks/puzzles.py check                 # Stockfish looks at every move of the built-in puzzles
python benchmarks/puzzles.py ratings FILE.csv…     # fits the estimate of a rating to Lichess's puzzles
python benchmarks/puzzles.py large --rows 500000   # time and memory to import a made-up file, and to choose
"""

import os
import random
import statistics
import sys
import tempfile
import time
import zlib
from pathlib import Path

import chess
import chess.engine
import click
import numpy as np
import psutil
import xopen
from chess.engine import Cp, Limit, Mate
from scipy.stats import binomtest

from agentchess.chess.formats.puzzles import Puzzle, build_puzzle, rows_in
from agentchess.core.support.progress import track
from agentchess.core.support.text import read_lines
from agentchess.review.judgement import win_chance
from agentchess.review.puzzles import builtin, difficulty
from agentchess.review.puzzles.imported import Imported

FILE = click.Path(exists=True, path_type=Path)
WINS, GAP = Cp(150), 0.15
"""For Stockfish: the least score of the solution, and the chances that any other move must give away."""


def read(*files: Path) -> list[Puzzle]:
    return [build_puzzle(row, path.name) for path in files for row in rows_in(read_lines(path), path.name)]


def share(hits: int, count: int) -> str:
    low, high = binomtest(hits, count).proportion_ci(method="wilson")
    return f"{hits} of {count}, {hits / count:.1%} ({low:.1%} to {high:.1%})"


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("file", type=FILE, default=builtin.FILE)
@click.option("--most", default=60, show_default=True, help="How many puzzles, drawn at random; 0 for all.")
@click.option("--stockfish", default="stockfish", show_default=True)
@click.option("--nodes", default=150_000, show_default=True)
def check(file: Path, most: int, stockfish: str, nodes: int) -> None:
    """Each of the solver's moves must be Stockfish's best, win, and leave its second best far behind."""
    puzzles = read(file)
    puzzles = random.Random(0).sample(puzzles, min(most or len(puzzles), len(puzzles)))
    faults = {}
    with chess.engine.SimpleEngine.popen_uci(stockfish) as engine:
        for puzzle in track(puzzles, "Checking"):
            if fault := fault_of(puzzle, engine, Limit(nodes=nodes, depth=22)):
                faults[puzzle.name] = fault
                print(puzzle.name, *fault)
    wrong = sum(kind == "not best" for kind, _ in faults.values())
    print(f"every move is Stockfish's best: {share(len(puzzles) - wrong, len(puzzles))}")
    print(f"and wins, and is the only one: {share(len(puzzles) - len(faults), len(puzzles))}")


def fault_of(puzzle: Puzzle, engine: chess.engine.SimpleEngine, limit: Limit) -> tuple[str, str] | None:
    board, fault = puzzle.board.copy(), None
    for ply, move in enumerate(puzzle.solution):
        if ply % 2 == 0 and not (ply and board.gives_checkmate(move)):
            moves = [each for each in board.legal_moves if each == move or not board.gives_checkmate(each)]
            best, *others = engine.analyse(board, limit, multipv=2, root_moves=moves)
            score, second = best["score"].relative, others[0]["score"].relative if others else Mate(0)
            said = f"{board.san(move)}: Stockfish has {board.san(best['pv'][0])} {score}, and then {second}"
            if best["pv"][0] != move:
                return "not best", said
            if score < WINS or win_chance(score) - win_chance(second) < GAP:
                fault = fault or ("close", said)
        board.push(move)
    return fault


@main.command()
@click.argument("files", nargs=-1, required=True, type=FILE)
def ratings(files: tuple[Path, ...]) -> None:
    """Least squares on two thirds of the puzzles. The built-in weights are tried on the other third."""
    puzzles = list({each.name: each for each in read(*files)}.values())
    held_out = [each for each in puzzles if zlib.crc32(each.name.encode()) % 3 == 0]
    fitted = [each for each in puzzles if zlib.crc32(each.name.encode()) % 3]
    rows = [difficulty.features(each.board, each.solution) for each in fitted]
    table = np.array([list(row.values()) for row in rows], float)
    weights = np.linalg.lstsq(table, [each.rating for each in fitted])[0]
    print({name: round(weight) for name, weight in zip(rows[0], weights, strict=True)})

    true = np.array([each.rating for each in held_out])
    estimates = np.array([difficulty.estimate(each.board, each.solution) for each in held_out])
    errors = estimates - true
    print(f"fitted on {len(fitted)}; on {len(held_out)} others, whose ratings spread by {true.std():.0f}:")
    print(f"correlation {np.corrcoef(estimates, true)[0, 1]:.2f}, mean error {errors.mean():+.0f},", end=" ")
    print(f"root mean square {np.sqrt((errors**2).mean()):.0f}, median size {np.median(abs(errors)):.0f}")


@main.command()
@click.option("--rows", default=500_000, show_default=True)
def large(rows: int) -> None:
    """The rows have Lichess's columns and the built-in positions. One in 50,000 has the theme `rare`."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "large.csv.zst")
        make_up(file, rows)
        began, command = time.perf_counter(), [sys.executable, "-m", "agentchess", "puzzles", "import", file]
        child, peak = psutil.Popen(command, env=os.environ | {"AGENTCHESS_DATA": folder}), 0
        while child.status() != psutil.STATUS_ZOMBIE:  # The system's own peak would count this process too.
            time.sleep(0.1)
            peak = max(peak, child.memory_info().rss)
        cpu, seconds = sum(child.cpu_times()[:2]), time.perf_counter() - began
        child.wait()
        index, dice = Imported(Path(folder), "large"), random.Random(0)
        assert index.count() == rows
        print(f"import: {seconds:.1f} s, {cpu:.1f} s of CPU,", end=" ")
        print(f"peak {peak / 1e6:.0f} MB; index {index.database.path.stat().st_size / 1e6:.0f} MB")
        for theme in None, "fork", "rare":
            times = []
            for _ in range(20):
                began = time.process_time()
                assert index.nearest(dice.randint(600, 2600), theme, ())
                times.append(1000 * (time.process_time() - began))
            print(f"theme {theme}: median {statistics.median(times):.1f} ms of CPU, most {max(times):.1f}")


def make_up(file: Path, rows: int) -> None:
    dice, models = random.Random(0), [row.cells for row in rows_in(read_lines(builtin.FILE), "")]
    with xopen.xopen(file, "wt", threads=0) as out:
        out.write("PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags\n")
        for number in range(rows):
            model, rating = dice.choice(models), max(400, round(dice.gauss(1500, 550)))
            themes = model["themes"] + " advantage" + " rare" * (number % 50_000 == 0)
            game = f"https://example.org/{dice.getrandbits(32):08x}/black#48"
            out.write(f"{number:06x},{model['fen']},{model['moves']},{rating},80,90,500,{themes},{game},\n")


if __name__ == "__main__":
    main()
