"""`agentchess stratego bot`: a mind as a program for any manager."""

import random
import sys

import click

from agentchess.cli.options import actors_option, limit_options
from agentchess.cli.stratego.options import max_turns_option, two_square_option
from agentchess.core.referee.limits import Limits
from agentchess.stratego.bot import Bot
from agentchess.stratego.game import Stratego
from agentchess.stratego.minds.catalogue import DEFAULT_MIND


@click.command("bot")
@click.option(
    "--mind",
    default=DEFAULT_MIND,
    show_default=True,
    metavar="MIND",
    help="NAME or NAME:key=value,… (see `agentchess stratego minds`), or a .py file.",
)
@click.option("--seed", type=int, help="Decides the setup and the mind's luck.  [default: a new one]")
@limit_options
@two_square_option(False)
@max_turns_option(0)
@actors_option
def command(
    mind: str,
    seed: int | None,
    movetime: float | None,
    depth: int | None,
    nodes: int | None,
    two_square: bool,
    max_turns: int,
    actors: str,
) -> None:
    """Play one game on standard input and output, by the protocol of the 2012 competition.

    The protocol does not tell a program the rules in force, so give it the manager's.
    """
    seed = random.getrandbits(31) if seed is None else seed
    bot = Bot(Stratego(two_square, max_turns), mind, seed, Limits(None, movetime, nodes, depth), actors)
    bot.play(sys.stdin.buffer, sys.stdout)
