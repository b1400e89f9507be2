import contextlib
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from agentchess_gui.chess.state.mind_player import EngineOptions
from agentchess_gui.chess.state.resuming import begin
from agentchess_gui.chess.state.setup import Setup
from agentchess_gui.chess.window import open_window

from tests.gui.driver import Driver


@pytest.fixture(scope="session")
def xvfb(program):
    """The name of a display of the tests' own."""
    command = [program("Xvfb"), "-nolisten", "tcp", "-noreset", "-screen", "0", "1600x1000x24"]
    reader, writer = os.pipe()
    with subprocess.Popen(
        [*command, "-displayfd", str(writer)], pass_fds=[writer], stderr=subprocess.DEVNULL
    ) as server:
        os.close(writer)
        with os.fdopen(reader) as answer:
            number = answer.readline().strip()
        if not number:
            pytest.fail("Xvfb is installed, but did not start")
        yield f":{number}"
        server.terminate()


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """The user's data folder."""
    monkeypatch.setenv("AGENTCHESS_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def display(xvfb, monkeypatch):
    monkeypatch.setenv("DISPLAY", xvfb)
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def window(display):
    """Opens a window on a new game, closing any that is open, and returns its user."""
    with contextlib.ExitStack() as stack:

        def open_one(*, size=(800, 600), trace=None, movetime=None, paused=False, **choices):
            stack.close()
            app = stack.enter_context(open_window(size, EngineOptions(seed=1, movetime=movetime), trace))
            begin(app.session, Setup(**choices), paused=paused)
            return Driver(app)

        open_one.close = stack.close
        yield open_one


@pytest.fixture
def uci_engine():
    """Names a small UCI engine with this habit."""
    script = Path(__file__).parent / "chess" / "uci_engine.py"
    return lambda *habit: "uci:" + shlex.join([sys.executable, "-S", str(script), *map(str, habit)])
