"""The players of a window's game. No file of a user's is run in the window's process to try it out."""

from typing import Any

from agentchess.core.game import Game
from agentchess.core.referee.entrant import Entrant
from agentchess.core.referee.players.hosted import HostedMind
from agentchess.core.referee.players.player import Player
from agentchess.core.referee.players.program import Program
from agentchess.core.referee.pool import hire


class CheckedByItsHost(HostedMind):
    """A file may hang as it loads, and only a process can be stopped."""

    check = Program.check
    _traced = True
    _interrupted = False

    def launch(self, *command: Any, **settings: Any) -> None:
        super().launch(*command, **settings)
        if self._interrupted:
            super().interrupt()

    def interrupt(self) -> None:
        self._interrupted = True
        super().interrupt()


def hire_for_window(game: Game, entrant: Entrant) -> Player:
    player = hire(game, entrant)
    return CheckedByItsHost(game, entrant) if type(player) is HostedMind else player
