"""The `agentchess` command. Each subcommand is a thin module of its own, loaded only when it is used."""

import contextlib
import errno
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

import click

from agentchess.cli.group import LazyGroup
from agentchess.cli.stopping import Stopper
from agentchess.core.support.errors import AgentChessError, InputError, InputWarning
from agentchess.core.support.text import printable

COMMANDS = {
    "play": ("agentchess.cli.chess.play:command", "Play against the agents in a window (the default)."),
    "move": ("agentchess.cli.chess.move:command", "Decide one move, and show the ranking behind it."),
    "why": ("agentchess.cli.chess.why:command", "Explain the best move, or another against it."),
    "trace": ("agentchess.cli.chess.trace:command", "Show every message between the actors."),
    "bench": ("agentchess.cli.chess.bench:command", "Time the agents' decisions."),
    "minds": ("agentchess.cli.chess.minds:command", "List the minds and their options."),
    "solve": ("agentchess.cli.chess.solve:command", "Score a mind on a test suite."),
    "review": ("agentchess.cli.chess.review:command", "Find the mistakes in a game."),
    "openings": ("agentchess.cli.chess.openings:command", "Find an opening by its name or code."),
    "explorer": ("agentchess.cli.chess.explorer:command", "Show what was played in a position."),
    "progress": ("agentchess.cli.chess.progress:command", "Show your rating, accuracy and missed motifs."),
    "puzzles": ("agentchess.cli.chess.puzzles:command", "Solve, import or mine puzzles."),
    "replay": ("agentchess.cli.chess.replay:command", "Step through a saved game, or export it as pictures."),
    "match": ("agentchess.cli.chess.contests:match", "Let two players meet, and measure the result."),
    "tournament": ("agentchess.cli.chess.contests:tournament", "Let several players meet, and rate them."),
    "check": (
        "agentchess.cli.chess.contests:check",
        "Find what is wrong with an agent, before handing it in.",
    ),
    "tune": ("agentchess.cli.chess.contests:tune", "Search for a mind's best options."),
    "results": ("agentchess.cli.results:command", "Show a results file again, or export it as CSV."),
    "train": ("agentchess.cli.chess.train:command", "Make a network for the lookahead mind."),
    "uci": ("agentchess.cli.chess.uci:command", "Speak UCI to another chess program."),
    "ctf": ("agentchess.cli.ctf:command", "Capture the Flag: play, match, tournament and more."),
    "risk": ("agentchess.cli.risk:command", "Risk, with an agent in every country."),
    "stratego": ("agentchess.cli.stratego:command", "Stratego, with an agent in every piece that can move."),
}
"""Chess has the bare names. Another game is one more line, which names its own `LazyGroup`."""


@click.group(
    cls=LazyGroup,
    table=COMMANDS,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="agentchess", prog_name="agentchess")
def agentchess() -> None:
    """A chess engine in which every piece is an actor with a selfish opinion."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Runs a command. Bad input exits with status 2, a failure with 1, and either says why in one line."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    _tolerate_narrow_encodings()
    stopper = Stopper()
    with warnings.catch_warnings():
        warnings.simplefilter("default", InputWarning)
        warnings.showwarning = _warn
        try:
            if arguments is None:  # Otherwise the process and its signals are the caller's.
                # The window closes in good order on SIGTERM, and an engine is expected to end at once.
                stopper.listen(requests=words[0] not in ("play", "uci"))
            status = _run(words)
            stopper.finish()
        except (click.Abort, KeyboardInterrupt):
            number = stopper.signal_number
            status = _say("interrupted" if number == signal.SIGINT else "terminated", 128 + number)
        _flush_or_drop()
    sys.exit(status)


def main_uci() -> NoReturn:
    """For chess programs that start an engine with no arguments."""
    sys.argv.insert(1, "uci")
    main()


def _run(words: list[str]) -> int:
    try:
        status = agentchess.main(words, prog_name="agentchess", standalone_mode=False)
        sys.stdout.flush()
        return status if isinstance(status, int) else 0
    except click.ClickException as error:
        return _say(error.format_message(), error.exit_code)
    except InputError as error:
        return _say(str(error), 2)
    except AgentChessError as error:
        return _say(str(error), 1)
    except BrokenPipeError:
        return 1  # The reader has seen enough.
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        if error.filename:
            return _say(f"{error.filename}: {cause}", 1)
        # Whatever writes a file names it, which leaves the standard streams.
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        return _say(f"cannot write the output: {cause}" if is_full else cause, 1)


def _flush_or_drop() -> None:
    """Python would complain at exit of what cannot be written."""
    for stream in (sys.stdout, sys.stderr):
        try:
            if stream is not None:
                stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _warn(message: Warning | str, *where: object, **details: object) -> None:
    _say(f"warning: {message}")


def _say(line: str, status: int = 0) -> int:
    with contextlib.suppress(OSError):  # The terminal may be gone.
        click.echo(f"agentchess: {printable(' '.join(line.split()))}", err=True)
    return status


def _tolerate_narrow_encodings() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
