import contextlib

import pytest
from agentchess_gui.risk.launch import open_window

from tests.gui.risk.driver import RiskDriver


@pytest.fixture
def window(display):
    """Opens a window, closing any that is open, and returns its user."""
    with contextlib.ExitStack() as stack:

        def open_one(*players, size=(800, 600), **choices):
            stack.close()
            user = RiskDriver(stack.enter_context(open_window(size)))
            if players:
                user.start(*players, **choices)
            return user

        yield open_one
