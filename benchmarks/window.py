"""Times the window: how soon it appears, its frames while an engine thinks, and its idle use of a core.

    python benchmarks/window.py                 # on the desktop
    xvfb-run -s "-screen 0 2560x1440x24 -nolisten tcp" python benchmarks/window.py

The first two are given beside a bare pygame window that only fills itself with one colour.
"""

import argparse
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from agentchess_gui.chess.state.mind_player import EngineOptions
from agentchess_gui.chess.state.setup import Setup
from agentchess_gui.chess.window import open_window

if TYPE_CHECKING:
    from agentchess_gui.chess.app import App

SIZES = (800, 600), (1280, 800), (2560, 1440)
MIDDLEGAME = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/1PN1PN2/PB2BPPP/R2QK2R b KQ - 0 8"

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
        window, grid, scale = app.display.window, app.screen.board.grid, app.display.canvas().scale
        x, y = grid.center(3)
        app.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x * scale, y * scale), button=1))
        assert app.session.board_input.dragging

        ours, own, bare = [], [], []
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
        for _ in range(200):
            began = time.perf_counter()
            window.get_surface().fill("#16181c")
            window.flip()
            bare.append(time.perf_counter() - began)
            time.sleep(max(0, began + 1 / 60 - time.perf_counter()))
        assert app.session.report and app.session.report.unfinished, "the engine was to think throughout"

    wall, cpu, peer = (1000 * statistics.quantiles(each, n=20)[-1] for each in (ours, own, bare))
    return (
        f"frame at {size[0]}x{size[1]}: p95 {wall:.1f} ms ({cpu:.1f} ms of CPU), "
        f"median {1000 * statistics.median(ours):.1f} ms, over {len(ours)} frames; "
        f"{wall / peer:.1f} times the bare window's {peer:.1f} ms"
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=8, help="for each measurement")
    seconds = parser.parse_args().seconds
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    with tempfile.TemporaryDirectory() as os.environ["AGENTCHESS_DATA"]:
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
