"""Going on where the user left off: with the last choices, or with an unfinished game."""

from dataclasses import replace
from functools import partial

from agentchess.chess.minds.catalogue import MINDS
from agentchess.core.plugins.specs import split_spec
from agentchess.core.support.errors import AgentChessError

from ...toolkit.background import cause
from ...toolkit.paths import working_folder
from ...toolkit.session import Prompt
from .naming import Kind, kind_of, title
from .session import Session
from .setup import Setup
from .unfinished import Unfinished


def players(saved: Unfinished) -> str:
    return f"{title(saved.setup.white)} – {title(saved.setup.black)}"


def standing(saved: Unfinished) -> str:
    return f"Your game of {saved.began:%d %B, %H:%M} stands at move {saved.move}: {players(saved)}."


def last_setup(session: Session) -> Setup:
    """The last game's choices, unless they name a file or a program: those are run only when asked for."""
    setup = session.settings.setup
    try:
        if not all(map(_is_built_in, (setup.white, setup.black))) or setup.unlocated_files():
            return Setup()
        setup.located().check()
    except AgentChessError as error:
        session.complain(f"The last game’s choices cannot be used: {error}")
        return Setup()
    return setup


def _is_built_in(player: str) -> bool:
    return kind_of(player) == Kind.HUMAN or split_spec(player)[0] in MINDS.built_in


def begin(session: Session, setup: Setup, *, paused: bool = False) -> None:
    """Starts a game, unless the user would rather go on with the one that was last left unfinished."""
    offered = [saved for saved in session.store.unfinished_games() if saved.offer]
    session.start(setup)
    if paused or offered:
        session.engines.pause()
    if not offered:
        return

    def carry_on() -> None:
        if not paused:
            session.engines.resume()

    def start_afresh() -> None:
        for saved in offered:
            session.store.stop_offering(saved.name)
        carry_on()

    text = f"{standing(offered[0])} Resume lists all your unfinished games, whatever you choose here."
    answers = ("Go on with it", partial(resume, session, offered[0])), ("New game", start_afresh)
    session.prompt = Prompt("You have an unfinished game", text, answers, carry_on)


def resume(session: Session, saved: Unfinished) -> None:
    """A game that cannot go on now stays as it is."""
    try:
        files = saved.setup.unlocated_files()
    except AgentChessError as error:
        session.complain(f"The game cannot go on: {error}")
        return
    if not files:
        _resume(session, saved)
        return
    text = (
        "This game does not say which folder its players’ files are in. Go on only if these are the ones; "
        f"if not, start AgentChess in their folder. {', '.join(map(str, files))}"
    )
    answers = ("Cancel", lambda: None), ("Use these files", partial(_resume, session, saved))
    session.prompt = Prompt("Are these the right files?", text, answers, lambda: None)


def _resume(session: Session, saved: Unfinished) -> None:
    try:
        saved.setup.located().check()
        game = session.store.resume(saved.name)
    except (AgentChessError, OSError) as error:
        session.complain(f"The game cannot go on: {cause(error)}")
        return
    assert game.setup is not None
    game.setup = replace(game.setup, folder=game.setup.folder or working_folder())
    session.load(game)
