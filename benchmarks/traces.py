"""What tracing costs a decision, and how long a large trace takes to read and fold.

python benchmarks/traces.py [--events 100000] [--minds classic,auction] [--repeats 3]
"""

import argparse
import itertools
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import chess
import chess.engine

from agentchess import Engine, Event, TraceWriter, read_trace
from agentchess.chess.traces import LEGEND
from agentchess.core.traces.folding import fold
from agentchess.core.traces.merging import Merger
from agentchess.core.traces.skimming import skim_trace

PLIES = 40
LIMIT = chess.engine.Limit(nodes=20_000)


def positions() -> list[chess.Board]:
    """Those of one game, so that the agents keep up by hearing its moves."""
    board, boards = chess.Board(), []
    with Engine("rules", seed=0) as engine:
        while len(boards) < PLIES and (move := engine.decide(board).move):
            boards.append(board.copy())
            board.push(move)
    return boards


def cost(mind: str, boards: list[chess.Board], folder: Path, repeats: int) -> None:
    """The engines take turns on each position, so that a busy machine slows them alike."""
    heard: list[Event] = []
    with (
        TraceWriter(folder / "cost.jsonl") as write,
        Engine(mind, seed=0) as untraced,
        Engine(mind, seed=0, trace=heard.append) as in_memory,
        Engine(mind, seed=0, trace=write) as to_file,
    ):
        times: dict[Engine, list[float]] = {untraced: [], in_memory: [], to_file: []}
        for board, engine in itertools.product(boards * repeats, times):
            heard.clear()
            began = time.perf_counter()
            engine.decide(board, LIMIT)
            times[engine].append(time.perf_counter() - began)
    plain = times[untraced]
    ratios = [
        statistics.median(with_ / without for with_, without in zip(times[engine], plain, strict=True))
        for engine in (in_memory, to_file)
    ]
    print(
        f"{mind}: {statistics.median(plain) * 1000:.2f} ms a decision untraced; "
        f"traced {ratios[0]:.2f} times that, and {ratios[1]:.2f} times with a file"
    )


def many_events(boards: list[chess.Board]) -> Iterator[Event]:
    """What `classic` says in these positions, again and again."""
    events: list[Event] = []
    with Engine("classic", seed=0, trace=events.append) as engine:
        for board in boards:
            engine.decide(board)
    merger = Merger()
    for number in itertools.count(1):
        for event in events:
            yield merger.add(event, None, event.time + (number - 1) * events[-1].time, number)


def opening(count: int, boards: list[chess.Board], folder: Path, repeats: int) -> None:
    path = folder / "large.jsonl"
    with TraceWriter(path) as write:
        for event in itertools.islice(many_events(boards), count):
            write(event)
    laps = []
    for _ in range(repeats):
        marks = [time.perf_counter()]
        list(skim_trace(path, "chess", ("fen", "move")))
        marks.append(time.perf_counter())
        events = list(read_trace(path))
        marks.append(time.perf_counter())
        decisions = list(fold(events, LEGEND))
        marks.append(time.perf_counter())
        captions = [part.caption for decision in decisions for part in (decision, *decision.phases)]
        marks.append(time.perf_counter())
        laps.append([end - start for start, end in itertools.pairwise(marks)])
        sizes = f"{len(events):,} events, {len(decisions):,} decisions, {len(captions):,} captions"
        del events, decisions
    skimming, reading, folding, captioning = map(statistics.median, zip(*laps, strict=True))
    print(f"{sizes}, {path.stat().st_size / 1e6:.0f} MB")
    print(f"skimmed, as the window does, in {skimming:.2f} s")
    print(
        f"read in {reading:.2f} s, folded in {folding:.2f} s; every phase opened in {captioning:.2f} s more"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=100_000)
    parser.add_argument("--minds", default="classic,auction,rules,lookahead")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        boards = positions()
        opening(arguments.events, boards, Path(folder), arguments.repeats)
        for mind in arguments.minds.split(","):
            cost(mind, boards, Path(folder), arguments.repeats)


if __name__ == "__main__":
    main()
