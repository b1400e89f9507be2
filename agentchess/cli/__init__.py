"""The `agentchess` command. Each subcommand is a thin module of its own, loaded only when it is used."""

import importlib
import os
import sys
import warnings
from collections.abc import Sequence
from typing import NoReturn

import click

from agentchess.errors import AgentChessError, InputError, InputWarning
from agentchess.formats.text import printable
from agentchess.minds.options import suggestion

COMMANDS = {
    "play": "Play against the agents in a window (the default).",
    "move": "Decide one move, and show the ranking behind it.",
    "trace": "Show every message between the actors.",
    "bench": "Time the agents' decisions.",
    "minds": "List the minds and their options.",
    "solve": "Score a mind on a test suite.",
    "review": "Find the mistakes in a game.",
    "replay": "Step through a saved game, or export it as pictures.",
    "match": "Let two players meet, and measure the result.",
    "tournament": "Let several players meet, and rate them.",
    "tune": "Search for a mind's best options.",
    "train": "Make a network for the lookahead mind.",
    "uci": "Speak UCI to another chess program.",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            raise click.UsageError(f"there is no command {cmd_name!r}; {suggestion(cmd_name, COMMANDS)}")
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="agentchess", prog_name="agentchess")
def agentchess() -> None:
    """A chess engine in which every piece is an actor with a selfish opinion."""


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Runs a command. Bad input exits with status 2, a failure with 1, and either says why in one line."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    _tolerate_narrow_encodings()
    with warnings.catch_warnings():
        warnings.simplefilter("default", InputWarning)
        warnings.showwarning = _warn
        sys.exit(_run(words))


def main_uci() -> NoReturn:
    """For chess programs that start an engine with no arguments."""
    main(["uci", *sys.argv[1:]])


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
    except (click.Abort, KeyboardInterrupt):
        return _say("interrupted", 130)
    except BrokenPipeError:
        # The reader has seen enough. Python would complain when it flushes the rest at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        return _say(f"{error.filename}: {error.strerror}" if error.filename else str(error), 1)


def _warn(message: Warning | str, *where: object, **details: object) -> None:
    _say(f"warning: {message}")


def _say(line: str, status: int = 0) -> int:
    click.echo(f"agentchess: {printable(' '.join(line.split()))}", err=True)
    return status


def _tolerate_narrow_encodings() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
