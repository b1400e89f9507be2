"""The options that Stratego's commands share."""

from collections.abc import Callable

import click

from agentchess.cli.options import F


def two_square_option(default: bool) -> Callable[[F], F]:
    help = "A piece may go between two squares only three times in a row."
    return click.option("--two-square/--no-two-square", default=default, show_default=True, help=help)


def max_turns_option(default: int) -> Callable[[F], F]:
    help = "The game is drawn when this turn is reached; 0 is never."
    turns = click.IntRange(0, 10**9)
    return click.option("--max-turns", type=turns, default=default, show_default=True, metavar="N", help=help)
