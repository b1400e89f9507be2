"""Times the search beside its peers, with the actors' share, two threads, and the wait after a stop."""

import shutil
import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import chess
import chess.engine
import click

from agentchess import Control, Engine
from agentchess.chess.bench.timing import BUILT_IN_POSITIONS
from agentchess.chess.formats.positions import read_positions
from agentchess.chess.kernel import entries


@contextmanager
def timed_kernel() -> Iterator[list[float]]:
    """Collects the seconds of each compiled search. All other time is the actors' share."""
    search_move, seconds = entries.search_move, []

    def timed(*arguments: Any) -> int:
        began = time.perf_counter()
        score = search_move(*arguments)
        seconds.append(time.perf_counter() - began)
        return score

    entries.search_move = timed  # type: ignore[assignment]
    try:
        yield seconds
    finally:
        entries.search_move = search_move


def our_effort(engine: Engine, board: chess.Board, seconds: float) -> tuple[int, float]:
    engine.new_game()
    engine.muster(board)
    decision = engine.decide(board, chess.engine.Limit(time=seconds))
    return decision.effort.nodes, decision.seconds


def peer_effort(peer: chess.engine.SimpleEngine, board: chess.Board, seconds: float) -> tuple[int, float]:
    """By the peer's own last report, so that no time after it counts against the peer."""
    info = peer.play(
        board, chess.engine.Limit(time=seconds), game=object(), info=chess.engine.INFO_BASIC
    ).info
    return info.get("nodes", 0), info.get("time", 0.0)


def speed(efforts: list[tuple[int, float]]) -> float:
    return sum(nodes for nodes, _ in efforts) / sum(seconds for _, seconds in efforts)


def stop_delay(engine: Engine, board: chess.Board) -> float:
    control, stopped = Control(), []

    def stop() -> None:
        stopped.append(time.perf_counter())
        control.stop()

    engine.muster(board)
    threading.Timer(0.2, stop).start()
    engine.decide(board, chess.engine.Limit(), control=control)
    return time.perf_counter() - stopped[0]


@click.command(help=__doc__)
@click.option("--seconds", default=1.0, show_default=True, help="For each position.")
@click.option("--positions", default=10, show_default=True)
@click.option("--stockfish", default="/usr/games/stockfish", show_default=True)
@click.option("--sunfish", default="sunfish-uci", show_default=True)
@click.option("--net", default="", help="In place of the built-in network.")
def main(seconds: float, positions: int, net: str, stockfish: str, sunfish: str) -> None:
    boards = list(read_positions(BUILT_IN_POSITIONS))
    boards = boards[:: max(1, len(boards) // positions)]
    peers = {}
    for name, command in (("Stockfish with its network", stockfish), ("Sunfish", sunfish)):
        if not shutil.which(command):
            print(f"{command} is not installed")
            continue
        peer = peers[name] = chess.engine.SimpleEngine.popen_uci(command)
        peer.configure(
            {key: value for key, value in {"Use NNUE": True, "Hash": 32}.items() if key in peer.options}
        )

    # All take turns at each position, so that a busy spell slows them alike.
    efforts: dict[str, list[tuple[int, float]]] = {name: [] for name in ("one", "two", *peers)}
    searching = 0.0
    with Engine(f"lookahead:net={net}") as one, Engine(f"lookahead:net={net},threads=2") as two:
        for board in boards:
            with timed_kernel() as searches:
                efforts["one"].append(our_effort(one, board, seconds))
            searching += sum(searches)
            efforts["two"].append(our_effort(two, board, seconds))
            for name, peer in peers.items():
                efforts[name].append(peer_effort(peer, board, seconds))
        delays = [1000 * stop_delay(one, board) for board in boards]

    ours = speed(efforts["one"])
    print(f"one thread: {ours:,.0f} nodes a second, over {len(boards)} positions")
    for name, peer in peers.items():
        print(f"against {name}: {ours / speed(efforts[name]):.2f}× ({speed(efforts[name]):,.0f})")
        peer.quit()
    print(f"two threads: {speed(efforts['two']) / ours:.2f}×")
    print(f"the actors' share: {1 - searching / sum(spent for _, spent in efforts['one']):.1%}")
    print(f"from stop to move: median {statistics.median(delays):.1f} ms, at most {max(delays):.1f} ms")


if __name__ == "__main__":
    main()
