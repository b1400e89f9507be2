from dataclasses import dataclass

import click

from agentchess.cli.frontend import Frontend
from agentchess.cli.games import game_group
from agentchess.core.traces.legend import Legend
from agentchess.core.traces.played import PlayedNotation
from agentchess.core.traces.stage import Picture, Stage
from tests.core.guessing.rules import Guessing


class Secrets(PlayedNotation):
    def draw(self, scene):
        digits = " ".join(map(str, scene["secrets"]))
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 20"><text y="15">{digits}</text></svg>'
        )
        return Stage(90, 20, (Picture(svg, 0, 0, 90, 20),), {}, 1)


@dataclass(frozen=True, kw_only=True)
class GuessingFrontend(Frontend):
    rules = Guessing
    side_counts = range(2, 7)

    digits: int = 6

    def game(self):
        return Guessing(digits=self.digits, teams=self.side_count)

    @classmethod
    def game_options(cls):
        return click.option("--digits", type=click.IntRange(2, 10), default=6, help="How many there are.")

    @classmethod
    def legend(cls):
        return Legend(notation=Secrets, member="guesser")

    @classmethod
    def picture(cls, game, state, caption):
        from PIL import Image, ImageDraw

        picture = Image.new("RGB", (301, 41), (255, 255, 25 * state.secrets[1]))
        ImageDraw.Draw(picture).text((5, 5), f"{caption}\n{state}", "black")
        return picture


command = game_group("guessing", "Guess the next seat's digit.", f"{__name__}:GuessingFrontend")
