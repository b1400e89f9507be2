import contextlib

import pytest
from agentchess_gui.stratego.launch import open_window

from tests.gui.stratego.driver import StrategoDriver


@pytest.fixture
def window(display):
    """Opens a window on a new game, closing any that is open, and returns its user."""
    with contextlib.ExitStack() as stack:

        def open_one(*players, trace=None, **choices):
            stack.close()
            user = StrategoDriver(stack.enter_context(open_window((800, 600), trace=trace)))
            user.start(*players, **choices)
            return user

        yield open_one
