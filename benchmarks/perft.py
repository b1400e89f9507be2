"""Counts the ways to play from each position, checks the counts, and times them beside two peers."""

import subprocess
import sys
import time
from pathlib import Path

import chess
import click

from agentchess.chess.bench.plain import plain_perft
from agentchess.chess.formats.epd import read_epd
from agentchess.chess.kernel.notation import game_of
from agentchess.chess.kernel.searcher import Searcher, load
from agentchess.core.support.progress import track

Case = tuple[chess.Board, int, int]
"""A position, a depth, and the right count."""

TIMED_LEAVES = 1_000_000_000
PLAIN_LEAVES = 1_500_000


def kernel_perft(searcher: Searcher, board: chess.Board, depth: int) -> int:
    searcher.set_up(game_of(board))
    return searcher.perft(depth)


def stockfish_perft(stockfish: "subprocess.Popen[str]", board: chess.Board, depth: int) -> int:
    assert stockfish.stdin and stockfish.stdout
    stockfish.stdin.write(f"setoption name UCI_Chess960 value {str(board.chess960).lower()}\n")
    stockfish.stdin.write(f"position fen {board.fen()}\ngo perft {depth}\n")
    stockfish.stdin.flush()
    return next(int(line.split()[-1]) for line in stockfish.stdout if line.startswith("Nodes searched"))


def sample(cases: list[Case], leaves: int) -> list[Case]:
    """Cases from all over the files, none too small to time, with about this many leaves in all."""
    fitting = [case for case in cases if leaves / 1000 <= case[2] <= leaves / 10]
    fitting = fitting or [case for case in cases if case[2] <= leaves]
    return fitting[:: max(1, round(sum(case[2] for case in fitting) / leaves))]


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--most", default=20_000_000, show_default=True, help="Check no greater count; 0 checks all.")
@click.option("--stockfish", type=click.Path(exists=True), default="/usr/games/stockfish", show_default=True)
def main(files: tuple[Path, ...], most: int, stockfish: str) -> None:
    cases = [
        (position.board, int(name[1:]), count)
        for file in files
        for position in read_epd(file)
        for name, count in position.operations.items()
        if name[0] == "D" and name[1:].isdigit()
    ]
    load(lambda line: click.echo(line, err=True))
    searcher = Searcher()
    checked = [case for case in cases if not most or case[2] <= most]
    wrong = [case for case in track(checked, "Checking") if kernel_perft(searcher, *case[:2]) != case[2]]
    for board, depth, count in wrong:
        print(f"wrong: {board.fen()} at depth {depth} should give {count}")
    leaves = sum(case[2] for case in checked)
    print(f"{len(checked) - len(wrong)} of {len(checked)} counts are exact ({leaves:,} leaves)")

    timed = sample(cases, TIMED_LEAVES)
    ours = theirs = 0.0
    with subprocess.Popen([stockfish], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
        stockfish_perft(peer, chess.Board(), 1)
        for board, depth, _ in track(timed, "Timing"):
            began = time.perf_counter()
            kernel_perft(searcher, board, depth)
            between = time.perf_counter()
            stockfish_perft(peer, board, depth)
            ours, theirs = ours + between - began, theirs + time.perf_counter() - between
    speed = sum(case[2] for case in timed) / ours
    print(f"kernel: {speed / 1e6:.0f} million leaves a second")
    print(f"against Stockfish: {theirs / ours:.2f}×")

    began = time.perf_counter()
    leaves = sum(plain_perft(board, depth) for board, depth, _ in sample(cases, PLAIN_LEAVES))
    print(f"against python-chess: {speed * (time.perf_counter() - began) / leaves:.0f}×")
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
