"""The process in which `cache` has the kernel compiled."""

import gc
import os
import sys
import threading
from pathlib import Path

from agentchess.kernel.cache import fill
from agentchess.kernel.entries import load


def _end_with_owner() -> None:
    """The owner holds the input open and writes nothing. A folder left unfinished has no seal."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


threading.Thread(target=_end_with_owner, daemon=True).start()
gc.disable()  # This process is short, and looking for garbage would take a fifth of it.
fill(Path(sys.argv[1]), load)
