from dataclasses import dataclass

import click

from agentchess.cli.frontend import Frontend
from agentchess.cli.match import match_command
from agentchess.cli.tournament import tournament_command
from agentchess.cli.tune import tune_command
from tests.core.guessing.rules import Guessing


@dataclass(frozen=True, kw_only=True)
class GuessingFrontend(Frontend):
    def game(self):
        return Guessing()


click.Group(commands=[make(GuessingFrontend) for make in (match_command, tournament_command, tune_command)])()
