"""Risk's part in the commands that every game has."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.console import RenderableType

from agentchess.cli.frontend import Frontend
from agentchess.cli.options import FILE, F, together
from agentchess.core.referee.entrant import MIND, Entrant
from agentchess.core.support.errors import InputError
from agentchess.core.traces.legend import Legend
from agentchess.risk.diagram import diagram
from agentchess.risk.map import read_map
from agentchess.risk.minds.catalogue import OPPONENTS
from agentchess.risk.rules import CHOICES, MOST_ROUNDS, SIDE_COUNTS, Risk
from agentchess.risk.state import Board

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_PROCESSES = 100
"""Each takes tens of megabytes."""


def _rule(name: str, help: str) -> Callable[[F], F]:
    choices = CHOICES[name]
    return click.option(
        f"--{name}", type=click.Choice(choices), default=choices[0], show_default=True, help=help
    )


@dataclass(frozen=True, kw_only=True)
class RiskFrontend(Frontend):
    rules = Risk
    default_mind = "mars"
    sparring = "angry"
    check_plies = 1000
    side_counts = SIDE_COUNTS
    window = "risk-watch"

    map_file: Path | None = None
    countries: str = Risk.countries
    cards: str = Risk.cards
    fortify: str = Risk.fortify
    max_rounds: int = Risk.rounds

    @classmethod
    def game_options(cls) -> Callable[[F], F]:
        return together(
            click.option("--map", "map_file", type=FILE, metavar="FILE", help="[default: the classic map]"),
            _rule("countries", "Dealt at random, or picked in turn."),
            _rule("cards", "A set is always worth 5, or 4, 6, 8, 10, 12, 15, 20 and so on."),
            _rule("fortify", "Each army moves one step, or along a chain; or there is a single move."),
            click.option(
                "--max-rounds",
                type=click.IntRange(1, MOST_ROUNDS),
                default=Risk.rounds,
                show_default=True,
                metavar="N",
                help="A longer game is a stalemate.",
            ),
        )

    def game(self) -> Risk:
        rules = self.countries, self.cards, self.fortify, self.max_rounds
        return Risk(self.side_count or Risk.side_count, *rules, self._map_text)

    def check_entrants(self, entrants: Sequence[Entrant]) -> None:
        game = self.game()
        teams = sum(each.kind == MIND and each.target not in OPPONENTS for each in entrants)
        processes = min(teams, game.side_count) * (len(game.map.countries) + 2) * self.concurrency
        if self.actors == "processes" and processes > MOST_PROCESSES:
            raise InputError(
                f"--actors processes would start {processes:,} of them, and the limit is {MOST_PROCESSES}"
            )

    def inputs(self) -> tuple[Path, ...]:
        return () if self.map_file is None else (self.map_file,)

    @classmethod
    def legend(cls) -> Legend:
        from agentchess.risk.legend import LEGEND

        return LEGEND

    @classmethod
    def board(cls, game: Risk, state: Board) -> RenderableType:
        return diagram(game, state)

    @classmethod
    def picture(cls, game: Risk, state: Board, caption: str) -> "Image":
        from agentchess.risk.drawing.picture import picture

        return picture(state, game.sides, caption)

    @cached_property
    def _map_text(self) -> str:
        return "" if self.map_file is None else read_map(self.map_file).text
