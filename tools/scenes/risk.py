"""The views of the window of Risk."""

import contextlib
import sys
from collections.abc import Callable, Iterator

from agentchess_gui.risk.launch import open_window
from agentchess_gui.risk.session import DEFAULT_PLAYERS

from agentchess.risk.cards import sets_in
from agentchess.risk.percept import Phase
from tests.gui.risk.driver import RiskDriver, islands

Shoot = Callable[[str], None]

IN_THE_DOCS = ("risk-window", "risk-agents", "risk-graph")


def playing(user: RiskDriver, shoot: Shoot) -> None:
    user.start("@human", "mars", "evilpixie", "boscoe", "quo", "bort", seed=4)
    shoot("start")
    user.play_until(lambda: user.view.round == 3)
    shoot("placing")
    user.play_until(lambda: user.view.phase is Phase.ATTACK)
    user.on(*user.best_attack())
    user.write("t")
    user.settle()
    shoot("risk-window")
    user.play_until(lambda: user.view.conquest)
    shoot("moving-in")
    user.key("down", "return")
    user.settle()
    user.write("f")
    for _ in range(2):
        user.on(user.session.orders.candidates()[0])
    shoot("fortifying")
    user.key("escape")
    user.write("f")
    user.play_until(lambda: user.view.phase is Phase.PLACE and sets_in(user.view.cards))
    user.write("c")
    shoot("cards")
    user.key("escape", "tab", "left", "left", "left")
    shoot("log")
    user.key("escape", "end")
    user.click("Resign", "Resign")
    user.wait(lambda: user.app.dialog)
    shoot("out")
    user.click("Skip to the end")
    user.wait(lambda: user.app.dialog)
    shoot("places")
    user.key("escape")
    shoot("over")


def watching(user: RiskDriver, shoot: Shoot) -> None:
    user.start("mars", "quo", "evilpixie", "boscoe", seed=2)
    user.write("a")
    shoot("no-auction")
    while not (user.view.round == 3 and user.session.auction and user.session.auction.name == "placement"):
        user.key("shift+right")
        user.settle()
    shoot("risk-agents")
    user.click("Messages tab")
    user.key("down", "down")
    user.idle(0.6)
    shoot("messages")
    user.key("escape")
    user.start("planner", "quo", "evilpixie", "boscoe", seed=2)
    user.write("a")
    while not (user.view.round == 2 and user.session.auction):
        user.key("shift+right")
        user.settle()
    shoot("planner")
    user.key("escape")


def maps(user: RiskDriver, shoot: Shoot) -> None:
    user.start("@human", "mars", "quo", map_text=islands(3, 2), seed=3)
    user.play_until(lambda: user.view.phase is Phase.ATTACK and user.best_attack())
    user.on(user.best_attack()[0])
    shoot("risk-graph")
    if "--all" in sys.argv:
        user.start("quo", "bort", "pixie", "boscoe", map_text=islands(10, 8))
        shoot("large")
        user.click(*["Zoom in"] * 3)
        shoot("zoomed")


def dialogs(user: RiskDriver, shoot: Shoot) -> None:
    user.start(*DEFAULT_PLAYERS, countries="picked")
    user.play_until(lambda: len(user.view.mine()) == 3)
    shoot("picking")
    for name in "New game", "Keys", "Resume", "Save", "Resign":
        user.click(name)
        shoot(name.lower().replace(" ", "-"))
        user.key("escape")


@contextlib.contextmanager
def window(size: tuple[int, int]) -> Iterator[RiskDriver]:
    with open_window(size) as app:
        yield RiskDriver(app)


FOR_THE_DOCS = playing, watching, maps
ALL = *FOR_THE_DOCS, dialogs
