"""The explorer on a large file: the time to index it, the index's size, and the times of queries and frames.

python benchmarks/explorer.py FILE... [--games 10000]

The games of the files are repeated to make up the number. The peer is python-chess, which only reads the
first of the same games. The file is indexed from the explorer's tab, in a window with SDL's dummy driver.
"""

import argparse
import io
import itertools
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import chess.pgn
from agentchess_gui.chess.app import App
from agentchess_gui.chess.library.exploring import MOST_GAMES
from agentchess_gui.chess.state.mind_player import EngineOptions
from agentchess_gui.chess.state.session import Tab
from agentchess_gui.chess.window import open_window

from agentchess.chess.formats.pgn.export import tag_text
from agentchess.chess.formats.pgn.splitter import split_games
from agentchess.core.support.text import read_lines
from agentchess.library.explorer import Choice, Explorer

PEER_GAMES, QUERIES = 1000, 200


def texts_of(paths: list[Path]) -> list[str]:
    games = (raw for path in paths for raw in split_games(read_lines(path), path.name))
    return [
        "\n".join([*(tag_text(*tag) for tag in raw.tags.items()), "", *raw.movetext, "\n"]) for raw in games
    ]


def frame(app: App) -> tuple[float, float]:
    """Waits as a window would, and gives the seconds that the next frame takes, and its CPU time."""
    time.sleep(1 / 60)
    began, cpu = time.perf_counter(), time.thread_time()
    app.session.background.deliver()
    app.display.show(app.draw())
    return time.perf_counter() - began, time.thread_time() - cpu


def spread(seconds: list[float]) -> str:
    ordered = sorted(1000 * each for each in seconds)
    median, high = statistics.median(ordered), ordered[int(0.99 * len(ordered))]
    return f"median {median:.1f} ms, 99% {high:.1f} ms, most {ordered[-1]:.1f} ms (n = {len(ordered)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--games", type=int, default=10_000)
    options, rng = parser.parse_args(), random.Random(1)
    texts = texts_of(options.files)
    rng.shuffle(texts)

    began = time.process_time()
    games = [chess.pgn.read_game(io.StringIO(text)) for text in texts[:PEER_GAMES]]
    peer = (time.process_time() - began) / len(games)
    lines = [list(game.mainline_moves()) for game in games if game and "FEN" not in game.headers]
    del games

    with tempfile.TemporaryDirectory() as os.environ["AGENTCHESS_DATA"]:
        path = Path(os.environ["AGENTCHESS_DATA"], "games.pgn")
        with path.open("w", encoding="utf-8") as file:
            # A game that came again with the same tags would be indexed only once.
            games_in_turn = zip(range(options.games), itertools.cycle(texts))
            file.writelines(f'[Time "{number}"]\n{text}' for number, text in games_in_turn)
        with open_window((1366, 768), EngineOptions(seed=1)) as app:
            session, exploring = app.session, app.screen.tabs[Tab.EXPLORER].exploring
            session.open_tab(Tab.EXPLORER)
            idle = [frame(app) for _ in range(120)][20:]

            exploring.choose(path, Choice())
            began, children, indexing = time.perf_counter(), sum(os.times()[2:4]), []
            while exploring.indexed.value is None:
                assert not exploring.indexed.failure, exploring.indexed.failure
                indexing.append(frame(app))
            wall, cpu = time.perf_counter() - began, sum(os.times()[2:4]) - children

            browsing = []
            for line in lines[:10]:
                session.go(0)
                for move in line[:10]:
                    session.show(session.game.explore(session.line.node, move))
                    browsing += [frame(app) for _ in range(3)]

        index, began = exploring.indexed.index, time.process_time()
        explorer = Explorer(index, Choice())
        loading, queries = time.process_time() - began, []
        for line in rng.choices(lines, k=QUERIES):
            board = chess.Board()
            for move in line[: rng.randrange(20)]:
                board.push(move)
            began = time.process_time()
            explorer.find(board, MOST_GAMES)
            queries.append(time.process_time() - began)

        each, different = max(cpu, 1e-9) / options.games, min(len(texts), options.games)
        file_size, index_size = (each.stat().st_size / 1e6 for each in (path, index.database.path))
        print(f"{len(explorer):,} games ({different:,} different), {file_size:.0f} MB")
        print(f"indexing         {wall:.1f} s, {cpu:.1f} s of CPU, {1000 * each:.2f} ms of CPU a game")
        print(f"python-chess     {1000 * peer:.2f} ms of CPU a game, {peer / each:.1f} times as long")
        print(f"index            {index_size:.0f} MB, loaded in {loading:.2f} s of CPU")
        print(f"query, CPU       {spread(queries)}")
        for name, frames in ("idle", idle), ("indexing", indexing), ("browsing", browsing):
            print(f"frame, {name:10}{spread([wall for wall, _ in frames])}")
            print(f"  its CPU        {spread([cpu for _, cpu in frames])}")


if __name__ == "__main__":
    main()
