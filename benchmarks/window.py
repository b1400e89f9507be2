"""Times the window: its start, its frames while an engine thinks or reviews, its idling, and a long trace.

    python benchmarks/window.py                 # on the desktop
    xvfb-run -s "-screen 0 2560x1440x24 -nolisten tcp" python benchmarks/window.py

The start and the frames are given beside a bare pygame window that only fills itself with one colour.
"""

import argparse
import itertools
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import chess
from agentchess_gui.chess.state.game import LoadedGame
from agentchess_gui.chess.state.mind_player import EngineOptions
from agentchess_gui.chess.state.setup import Setup
from agentchess_gui.chess.state.tabs import Tab
from agentchess_gui.chess.window import open_window
from chess.engine import Limit

from agentchess import TraceWriter
from agentchess.chess.formats.pgn import parse_games
from agentchess.chess.traces import TracedGame
from agentchess.core.traces.merging import Merger

if TYPE_CHECKING:
    from agentchess_gui.chess.app import App

SIZES = (800, 600), (1280, 800), (2560, 1440)
EVENTS = 100_000
MIDDLEGAME = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/PB2BPPP/R2QK2R b KQ - 0 8"

EVERGREEN = """1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. b4 Bxb4 5. c3 Ba5 6. d4 exd4 7. O-O d3 8. Qb3 Qf6 9. e5 Qg6
10. Re1 Nge7 11. Ba3 b5 12. Qxb5 Rb8 13. Qa4 Bb6 14. Nbd2 Bb7 15. Ne4 Qf5 16. Bxd3 Qh5 17. Nf6+ gxf6
18. exf6 Rg8 19. Rad1 Qxf3 20. Rxe7+ Nxe7 21. Qxd7+ Kxd7 22. Bf5+ Ke8 23. Bd7+ Kf8 24. Bxe7# 1-0"""

BARE = """
import pygame
pygame.display.init()
window = pygame.Window(size=(1280, 800))
window.get_surface().fill("grey")
window.flip()
print(flush=True)
"""
# The real command, which reports its first frame and then quits.
OURS = """
from agentchess.cli import main
from agentchess_gui.chess.app import App

def run(app):
    app.display.show(app.draw())
    print(flush=True)

App.run = run
main(["play"])
"""


def time_to_appear(program: str) -> float:
    began = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        if not process.stdout.readline():
            sys.exit("the window did not open")
        return time.perf_counter() - began


def run_until(app: "App", condition: Callable[[], object]) -> None:
    while not condition():
        app.turn()


def frames(size: tuple[int, int], seconds: float) -> str:
    """Drags a piece round the board while the lookahead mind's live auction is shown."""
    import pygame

    with open_window(size, EngineOptions(seed=1, movetime=3600)) as app:
        app.session.start(Setup(black="lookahead", fen=MIDDLEGAME))
        run_until(app, lambda: app.session.report)
        grid, scale = app.screen.board.grid, app.display.canvas().scale
        x, y = grid.center(3)
        app.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x * scale, y * scale), button=1))
        assert app.session.board_input.dragging

        ours, own = [], []
        end = time.perf_counter() + seconds
        while (began := time.perf_counter()) < end:
            busy = time.thread_time()
            x, y = (grid.rect.center[axis] + 3 * grid.side * math.sin(3 * began + axis) for axis in (0, 1))
            app.session.background.deliver()
            app.handle(pygame.Event(pygame.MOUSEMOTION, pos=(x * scale, y * scale)))
            app.display.show(app.draw())
            ours.append(time.perf_counter() - began)
            own.append(time.thread_time() - busy)
            time.sleep(max(0, began + 1 / 60 - time.perf_counter()))
        bare = bare_frames(app)
        assert app.session.report and app.session.report.unfinished, "the engine was to think throughout"

    wall, cpu, peer = (1000 * statistics.quantiles(each, n=20)[-1] for each in (ours, own, bare))
    return (
        f"frame at {size[0]}x{size[1]}: p95 {wall:.1f} ms ({cpu:.1f} ms of CPU), "
        f"median {1000 * statistics.median(ours):.1f} ms, over {len(ours)} frames; "
        f"{wall / peer:.1f} times the bare window's {peer:.1f} ms"
    )


def bare_frames(app: "App") -> list[float]:
    window, times = app.display.window, []
    for _ in range(200):
        began = time.perf_counter()
        window.get_surface().fill("#16181c")
        window.flip()
        times.append(time.perf_counter() - began)
        time.sleep(max(0, began + 1 / 60 - time.perf_counter()))
    return times


def review_frames(size: tuple[int, int]) -> str:
    """Steps through a game while it is reviewed, until the review is kept and shown."""
    import pygame

    with open_window(size, EngineOptions(seed=1)) as app:
        session = app.session

        def step_until(condition: Callable[[int], object]) -> list[float]:
            times: list[float] = []
            while not condition(len(times)):
                began = time.perf_counter()
                session.background.deliver()
                if len(times) % 15 == 0:
                    key = pygame.K_HOME if session.line.ply == session.line.end else pygame.K_RIGHT
                    app.handle(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=""))
                app.display.show(app.draw())
                times.append(time.perf_counter() - began)
                time.sleep(max(0, began + 1 / 60 - time.perf_counter()))
            return times

        session.load(LoadedGame(next(parse_games(EVERGREEN))), at_start=True)
        session.open_tab(Tab.REVIEW)
        step_until(lambda frames: frames == 30)
        resting = step_until(lambda frames: frames == 400)
        app.commands.review()
        reviewing = session.reviewing
        assert reviewing is not None
        busy = step_until(lambda _: reviewing.finished)
        assert reviewing.review, reviewing.failure
        bare = bare_frames(app)

    ours, rest, peer = (1000 * statistics.quantiles(each, n=20)[-1] for each in (busy, resting, bare))
    return (
        f"frame during a review at {size[0]}x{size[1]}: p95 {ours:.1f} ms, "
        f"longest {1000 * max(busy):.0f} ms, "
        f"over {len(busy)} frames; {ours / rest:.1f} times the {rest:.1f} ms with no review, "
        f"and {ours / peer:.1f} times the bare window's {peer:.1f} ms"
    )


def idle(clock: str, seconds: float) -> str:
    with open_window(SIZES[1], EngineOptions(seed=1)) as app:
        app.session.start(Setup("classic", "human", clock=clock))
        settled = time.monotonic() + 3
        run_until(app, lambda: time.monotonic() > settled)
        began, busy = time.monotonic(), time.process_time()
        run_until(app, lambda: time.monotonic() > began + seconds)
        share = (time.process_time() - busy) / (time.monotonic() - began)
    return f"idle{', with a clock running' * bool(clock)}: {share:.1%} of a core"


def record(path: Path, mind: str) -> int:
    """Games of up to 120 plies, until the trace is long enough. Returns how many."""
    merger = Merger()
    with TraceWriter(path) as writer:
        for number in itertools.count(1):
            with closing(TracedGame(mind, chess.Board(), seed=number)) as game:
                for event in game.play(range(120), Limit(depth=8)):
                    writer(merged := merger.add(event, number, event.time, number))
                    if merged.order == EVENTS:
                        return number
    raise AssertionError


def long_trace(path: Path, mind: str) -> str:
    """Opens it as far as the first decision's phases. Then goes through moves, and scrolls."""
    import pygame

    games = record(path, mind)
    with open_window(SIZES[1], EngineOptions(seed=1)) as app:
        session = app.session

        def frame(event: pygame.Event) -> float:
            began = time.perf_counter()
            app.handle(event)
            app.display.show(app.draw())
            return 1000 * (time.perf_counter() - began)

        def key(key: int) -> float:
            return frame(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=""))

        session.open_tab(Tab.MESSAGES)
        app.display.show(app.draw())
        began = time.perf_counter()
        app.on_dropped_file(path)
        run_until(app, lambda: app.dialog or session.playback)
        if app.dialog:
            key(pygame.K_RETURN)
        run_until(app, lambda: session.playback)
        opened = time.perf_counter() - began

        moves = [key(pygame.K_RIGHT) for _ in range(20)]
        assert session.playback and app.screen.layout.tabs
        session.playback.choose(search="supervisor")  # This opens every phase and round.
        (x, y), scale = app.screen.layout.tabs.center, app.display.canvas().scale
        frame(pygame.Event(pygame.MOUSEMOTION, pos=(x * scale, y * scale)))
        turns = [
            frame(pygame.Event(pygame.MOUSEWHEEL, x=0, y=(-1, 1)[turn // 50 % 2])) for turn in range(200)
        ]
    scrolling, stepping = (statistics.quantiles(each, n=20)[-1] for each in (turns, moves))
    return (
        f"{EVENTS:,} events of {mind}, in {games} games and {path.stat().st_size / 1e6:.0f} MB: open in "
        f"{opened:.2f} s; p95 {scrolling:.1f} ms for a turn of the wheel, {stepping:.0f} ms for the next move"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=8, help="for each measurement")
    parser.add_argument("--traces", action="store_true", help="time only the long traces")
    parser.add_argument("--review", action="store_true", help="time only the frames during a review")
    options = parser.parse_args()
    seconds = options.seconds
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    with tempfile.TemporaryDirectory() as os.environ["AGENTCHESS_DATA"]:
        if not options.traces:
            print(review_frames(SIZES[1]), flush=True)
        if options.review:
            return
        for mind in ("classic", "lookahead"):
            print(long_trace(Path(os.environ["AGENTCHESS_DATA"], "trace.jsonl"), mind), flush=True)
        if options.traces:
            return
        ours, bare = (
            statistics.median(time_to_appear(program) for _ in range(5)) for program in (OURS, BARE)
        )
        print(
            f"first frame: {ours:.2f} s after launch; {ours / bare:.1f} times the bare window's {bare:.2f} s"
        )
        for size in SIZES:
            print(frames(size, seconds), flush=True)
        for clock in ("", "10+0"):
            print(idle(clock, seconds), flush=True)


if __name__ == "__main__":
    main()
