"""A rated game that was left unfinished has to end before the next begins, so that no loss is dodged."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from agentchess.chess.endings import is_hopeless
from agentchess.core.support.errors import AgentChessError

from ...toolkit.background import cause
from ...toolkit.session import Prompt
from .game import RESIGNATION, LoadedGame, loss
from .unfinished import Unfinished

if TYPE_CHECKING:
    from .session import Session


def settle_first(session: "Session", then: Callable[[], object]) -> None:
    saved = next((each for each in session.store.unfinished_games() if each.setup.rated), None)
    if saved is None:
        then()
        return

    def resign() -> None:
        if game := _take(session, saved):
            (color,) = game.humans
            game.finish(loss(color, RESIGNATION, can_be_mated=not is_hopeless(game.board, not color)))
            session.profile.count(game)
            session.store.save_game(game)
            settle_first(session, then)

    text = (
        f"Your game of {saved.began:%d %B, %H:%M} stands at move {saved.move}. It has to end before this one."
    )
    answers = ("Go on with it", partial(_go_on, session, saved)), ("Resign it", resign)
    session.prompt = Prompt("You have an unfinished rated game", text, answers, lambda: None)


def _go_on(session: "Session", saved: Unfinished) -> None:
    if game := _take(session, saved):
        session.load(game)


def _take(session: "Session", saved: Unfinished) -> LoadedGame | None:
    try:
        return session.store.resume(saved.name)
    except (AgentChessError, OSError) as error:
        session.complain(f"The game cannot go on: {cause(error)}")
        return None
