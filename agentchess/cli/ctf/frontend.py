"""What Capture the Flag adds to the commands that every game has."""

import itertools
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from rich.text import Text

from agentchess.cli.frontend import Frontend
from agentchess.cli.options import F, together
from agentchess.core.traces.legend import Legend
from agentchess.ctf.game import CaptureTheFlag
from agentchess.ctf.maps.choice import files_among, maps_in_turn
from agentchess.ctf.maps.making import BUILT_IN
from agentchess.ctf.maps.map import MAX_SIZE, Map
from agentchess.ctf.pictures import TEAMS, picture
from agentchess.ctf.rules import Field
from agentchess.ctf.traces import LEGEND

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_MAPS = 1000
"""A longer contest goes round its maps again, so that it need not draw them all before it starts."""


@dataclass(frozen=True, kw_only=True)
class CtfFrontend(Frontend):
    rules = CaptureTheFlag
    window = "ctf-watch"

    maps: tuple[str, ...] = tuple(BUILT_IN)
    team_size: int = 2
    score: int = 1
    talk: bool = False

    def game(self) -> CaptureTheFlag:
        return CaptureTheFlag(self.team_size, self.score, self.talk)

    @classmethod
    def game_options(cls) -> Callable[[F], F]:
        kinds = f"{', '.join(BUILT_IN)}, a FILE, random[:N] or mirrored[:N]"
        return together(
            click.option(
                "--map",
                "maps",
                multiple=True,
                default=cls.maps,
                metavar="MAP",
                help=f"{kinds}. Repeat it to play several in turn.  [default: the five]",
            ),
            click.option(
                "--team-size",
                type=click.IntRange(1, MAX_SIZE),
                default=cls.team_size,
                show_default=True,
                metavar="N",
                help="Agents a side.",
            ),
            click.option(
                "--score",
                type=click.IntRange(1, 10**6),
                default=cls.score,
                show_default=True,
                metavar="N",
                help="The captures that win.",
            ),
            click.option("--talk", is_flag=True, help="Let teammates send each other messages."),
        )

    @classmethod
    def legend(cls) -> Legend:
        return LEGEND

    @classmethod
    def board(cls, game: Any, state: Field) -> Text:
        rows, _, status = str(state).rpartition("\n")
        text = Text(rows)
        for marks, style in zip(("[wW]", "[eE]"), TEAMS, strict=True):
            text.highlight_regex(marks, f"bold {style}")
        return text.append(f"\n{status}")

    @classmethod
    def picture(cls, game: Any, state: Field, caption: str) -> "Image":
        return picture(state.scene(), caption)

    def tournament_games(self) -> int:
        return 2 * len(self.maps)

    def contest_openings(self, games: int) -> Sequence[Map]:
        rounds = math.ceil(MOST_MAPS / len(self.maps))
        return self.tuning_openings(min(math.ceil(games / 2), rounds * len(self.maps)))

    def tuning_openings(self, count: int) -> Sequence[Map]:
        return list(itertools.islice(maps_in_turn(self.maps, self.seed, self.team_size), count))

    def inputs(self) -> tuple[Path, ...]:
        return files_among(self.maps)
