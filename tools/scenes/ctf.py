"""The views of the window of Capture the Flag."""

import contextlib
from collections.abc import Callable, Iterator

from agentchess_gui.ctf.launch import open_window

from tests.gui.ctf.driver import CtfDriver

Shoot = Callable[[str], None]

IN_THE_DOCS = ("ctf-window", "ctf-agent", "ctf-fault", "ctf-map")
STUDENT = """from agentchess.ctf import Agent


class Mine(Agent):
    icon = "Me"

    def act(self, percept):
        blocked = percept.obstacle + percept.our_base_near
        ways = [way for way in percept.their_flag if way not in blocked]
        return ways[0]
"""


def watching(user: CtfDriver, shoot: Shoot) -> None:
    user.start("squad", "simple", map="simple")
    shoot("start")
    user.start("squad", "simple", map="x", talk=True)
    user.write("i")
    user.step(100)
    user.step(-4)
    shoot("ctf-window")
    user.write("i")
    user.click("Messages tab")
    while user.course.turn.seat != 0:
        user.key("left")
    user.key("down")
    user.idle(1.2)
    shoot("messages")
    user.click("Export")
    shoot("export")
    user.key("escape", "escape", "end")
    user.step(200)
    shoot("over")


def looking(user: CtfDriver, shoot: Shoot) -> None:
    user.start("squad", "simple", map="mirrored:14", seed=4, talk=True)
    user.step(19)
    user.click("West 0")
    shoot("ctf-agent")
    user.write("f")
    shoot("no-fog")
    user.write("fn")
    shoot("no-beliefs")
    user.write("t")
    user.steer("x")
    shoot("steering")
    user.key("escape")
    user.start("squad", "bomber", map="random:60", team_size=12)
    user.step(25)
    shoot("large")


def faults(user: CtfDriver, shoot: Shoot) -> None:
    user.session.store.folder.mkdir(exist_ok=True)
    (path := user.session.store.folder / "mine.py").write_text(STUDENT, encoding="utf-8")
    user.start(str(path), "simple", map="wall")
    user.write(" ")
    user.wait(lambda: not user.course.running)
    user.step(2)
    shoot("ctf-fault")
    user.key("escape")
    path.write_text(STUDENT.replace("):", ")"), encoding="utf-8")
    user.click("Restart")
    user.wait(lambda: user.app.dialog)
    shoot("failure")
    user.key("escape")
    user.click("New game")
    shoot("new-game-file")
    user.key("escape")


def drawing(user: CtfDriver, shoot: Shoot) -> None:
    user.start("squad", "simple")
    user.click("Draw a map", *["Width: more"] * 4, "Yes")
    for start, end in ((3, 2), (3, 8)), ((3, 2), (5, 2)), ((2, 11), (6, 11)), ((6, 5), (6, 8)):
        user.drag(user.cell(*end), user.cell(*start))
    user.point((0, 0))
    shoot("ctf-map")
    user.key("escape")


def dialogs(user: CtfDriver, shoot: Shoot) -> None:
    for name, steps in {
        "new-game": ["New game"],
        "games": ["Other games"],
        "keys": ["Keys"],
        "present": ["Present"],
        "save": ["Save"],
        "open": ["Open"],
        "resume": ["Resume"],
        "no-faults": ["Faults tab"],
        "no-messages": ["Messages tab"],
    }.items():
        user.click(*steps)
        shoot(name)
        user.key("escape")


@contextlib.contextmanager
def window(size: tuple[int, int]) -> Iterator[CtfDriver]:
    with open_window(size) as app:
        yield CtfDriver(app)


FOR_THE_DOCS = watching, looking, faults, drawing
ALL = *FOR_THE_DOCS, dialogs
