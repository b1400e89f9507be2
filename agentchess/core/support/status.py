"""Lines for whoever is waiting. They go to standard error, which leaves standard output to the results."""

import sys


def say(line: str, end: str = "\n") -> None:
    print(line, end=end, file=sys.stderr, flush=True)
