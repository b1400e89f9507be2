"""The process in which `cache` has the kernel compiled."""

import sys
from pathlib import Path

from agentchess.kernel.cache import fill
from agentchess.kernel.entries import load

fill(Path(sys.argv[1]), load)
