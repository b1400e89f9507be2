"""The views of the window of Stratego."""

import contextlib
import random
from collections.abc import Callable, Iterator

from agentchess_gui.stratego.launch import open_window

from tests.gui.stratego.driver import StrategoDriver

Shoot = Callable[[str], None]

IN_THE_DOCS = ("stratego-setup", "stratego-window", "stratego-agents")


def playing(user: StrategoDriver, shoot: Shoot) -> None:
    user.start("@human", "belief:level=3", seed=3)
    user.click("Centre")
    shoot("start")
    user.click(*map(user.square, (34, 35, 36, 25, 24, 15, 14, 4)), button=3)
    user.click("Spare scout")
    shoot("stratego-setup")
    user.set_up("centre")
    dice = random.Random(1)
    for _ in range(22):
        user.advance(dice)
    sight = user.session.sight
    user.click(user.square(max(sight.moves).source))
    hidden = [at for at, piece in enumerate(sight.board) if piece and piece.rank is None]
    user.point(user.square(max(hidden, key=lambda at: (sight.board[at].moved, -at))))
    shoot("stratego-window")
    user.key("escape", "left")
    while user.state.history[-1].defender is None:
        user.key("left")
    user.key("left", "right")
    user.idle(0.4)
    shoot("fight")
    user.key("end")
    for tab in "Log", "Agents":
        user.click(f"{tab} tab")
        shoot(f"{tab.lower()}-in-play")
    user.click("Resign")
    shoot("resign")
    user.click("Resign")
    user.settle()
    user.key("escape")
    shoot("over")


def watching(user: StrategoDriver, shoot: Shoot) -> None:
    user.start("rules", "belief", seed=2)
    user.step(44)
    user.click("Agents tab")
    shoot("stratego-agents")
    user.key("left")
    shoot("rules")
    user.click("Messages tab")
    user.key("down")
    user.idle(0.6)
    shoot("messages")
    user.key("escape")


def dialogs(user: StrategoDriver, shoot: Shoot) -> None:
    user.start("@human", "belief:level=3")
    for button in "New game", "Keys", "Load", "Save as", "Resume":
        user.click(button)
        shoot(button.lower().replace(" ", "-"))
        user.key("escape")
    user.start("@human", "@human")
    user.key("return")
    user.set_up()
    shoot("two-people")


@contextlib.contextmanager
def window(size: tuple[int, int]) -> Iterator[StrategoDriver]:
    with open_window(size) as app:
        yield StrategoDriver(app)


FOR_THE_DOCS = playing, watching
ALL = *FOR_THE_DOCS, dialogs
