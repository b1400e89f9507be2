import contextlib
import shlex
import sys
from pathlib import Path

import pytest
from agentchess_gui.chess.state import adviser, engines
from agentchess_gui.chess.state.mind_player import EngineOptions
from agentchess_gui.chess.state.resuming import begin
from agentchess_gui.chess.state.setup import Setup
from agentchess_gui.chess.window import open_window
from chess.engine import Limit

from tests.gui.chess.driver import ChessDriver


@pytest.fixture
def window(display, monkeypatch):
    """Opens a window on a new game, closing any that is open, and returns its user."""
    monkeypatch.setattr(engines, "thinking_seconds", lambda *_: 0)
    monkeypatch.setattr(adviser, "EFFORT", Limit(nodes=100_000))
    with contextlib.ExitStack() as stack:

        def open_one(*, size=(800, 600), trace=None, movetime=None, paused=False, **choices):
            stack.close()
            app = stack.enter_context(open_window(size, EngineOptions(seed=1, movetime=movetime), trace))
            begin(app.session, Setup(**choices), paused=paused)
            return ChessDriver(app)

        open_one.close = stack.close
        yield open_one


@pytest.fixture
def uci_engine():
    """Names a small UCI engine with this habit."""
    script = Path(__file__).with_name("uci_engine.py")
    return lambda *habit: "uci:" + shlex.join([sys.executable, "-S", str(script), *map(str, habit)])
