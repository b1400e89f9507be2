"""The process in which `cache` has the kernel compiled."""

import gc
import sys
from pathlib import Path

from agentchess.chess.kernel.cache import fill
from agentchess.chess.kernel.entries import load
from agentchess.core.support.lifeline import exit_with_owner, take_stdin

exit_with_owner(take_stdin().read)  # A folder left unfinished has no seal.
gc.disable()  # This process is short, and looking for garbage would take a fifth of it.
fill(Path(sys.argv[1]), load)
