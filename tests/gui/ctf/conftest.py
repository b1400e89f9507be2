import contextlib
import textwrap

import pytest
from agentchess_gui.ctf.launch import open_window

from tests.gui.ctf.driver import CtfDriver


@pytest.fixture
def window(display):
    """Opens a window on a paused game, closing any that is open, and returns its user."""
    with contextlib.ExitStack() as stack:

        def open_one(*players, trace=None, **choices):
            stack.close()
            user = CtfDriver(stack.enter_context(open_window((800, 600), trace=trace)))
            user.start(*players, **choices)
            return user

        open_one.close = stack.close
        yield open_one


@pytest.fixture
def student(tmp_path):
    """Writes an agent's file, given the body of its class."""

    def write(body):
        path = tmp_path / "mine.py"
        head = "from agentchess.ctf import Agent, Belief\n\nclass Mine(Agent):\n"
        path.write_text(head + textwrap.indent(textwrap.dedent(body).strip("\n"), "    ") + "\n")
        return str(path)

    return write
