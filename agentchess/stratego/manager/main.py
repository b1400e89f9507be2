"""The command. It stands outside `cli`, so that it starts without click."""

import contextlib
import os
import signal
import sys
from typing import NoReturn

from agentchess.core.support.errors import AgentChessError, InputError
from agentchess.core.support.lazy import importing
from agentchess.stratego.manager.options import USAGE, read_options


def main() -> NoReturn:
    """Any game that has a result exits with status 0, bad input with 2, and a failure with 1."""
    with importing("agentchess.stratego.manager.run"):
        from agentchess.stratego.manager.run import run

    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), _stop)
    try:
        if (options := read_options(sys.argv[1:])) is None:
            print(USAGE, end="", flush=True)
        else:
            run(options, _say)
    except AgentChessError as error:
        _say(str(error))
        sys.exit(2 if isinstance(error, InputError) else 1)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # The reader has seen enough.
        sys.exit(1)
    except OSError as error:
        _say(f"cannot write {error.filename or 'the output'}: {str(error.strerror).lower()}")
        sys.exit(1)
    os._exit(0)  # All is flushed and closed, and Python's own tidying would be a tenth of a quick game.


def _stop(number: int, frame: object) -> NoReturn:
    """The players are closed on the way out, which a second signal must not cut short."""
    signal.signal(number, signal.SIG_IGN)
    sys.exit(128 + number)


def _say(line: str) -> None:
    from agentchess.core.support.text import printable

    with contextlib.suppress(OSError):
        print(f"agentchess-stratego: {printable(line)}", file=sys.stderr)


if __name__ == "__main__":
    main()
