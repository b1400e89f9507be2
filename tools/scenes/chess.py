"""The views of the chess window."""

import contextlib
from collections.abc import Callable, Iterator

from agentchess_gui.chess.state.mind_player import EngineOptions
from agentchess_gui.chess.state.setup import Setup
from agentchess_gui.chess.window import open_window

from tests.gui.chess.driver import ChessDriver

Shoot = Callable[[str], None]

IN_THE_DOCS = ("why", "agents-view", "auction", "messages", "following", "tour", "new-game", "coach")
ITALIAN = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4 cxd4"
LURED = "6k1/pp3pp1/2pq4/4N3/3P4/2P5/PP3PP1/2K4R w - - 0 24"
OPERA = """[Event "Paris"] [Date "1858.??.??"] [White "Paul Morphy"] [Black "Duke Karl and Count Isouard"]
[Result "1-0"]

1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5
{ This drives nothing away, and opens the lines to the king. } ( 9... Qc7 ) ( 9... h6 ) 10. Nxb5 cxb5
11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0

"""


def open_with(user: ChessDriver, setup: Setup, opening: str) -> None:
    """Starts a game whose first moves are given."""
    session = user.session
    session.start(setup)
    for san in opening.split():
        user.game.play(user.game.board.parse_san(san))
    session.show(user.game.last)


def agents(user: ChessDriver, shoot: Shoot) -> None:
    user.session.start(Setup())
    shoot("start")
    open_with(user, Setup(clock="10+5"), ITALIAN)
    user.wait_for_turn()
    shoot("playing")
    user.click("Candidate Bb4+")
    user.point("b4")
    shoot("agents-view")
    user.key("escape")
    user.click("Messages tab")
    user.click("Opinions", "Opinions")
    user.idle(1.2)
    shoot("messages")
    user.click("c5", "Message")
    user.key("down")
    user.idle(0.6)
    shoot("following")
    for name, button in {"types": "All types", "export": "Export"}.items():
        user.click(button)
        shoot(name)
        user.key("escape")
    user.click("Export", "Picture of the view")
    shoot("export-picture")
    user.key("escape", "escape")
    user.click("Agents tab")
    user.write("v")
    user.drag("c1", "h6", button=3)
    user.write("Nc3")
    shoot("agents-hidden")
    user.key("escape")
    user.write("v")


def minds(user: ChessDriver, shoot: Shoot) -> None:
    open_with(user, Setup(black="lookahead"), f"{ITALIAN} Bb4+ Bd2")
    user.wait(lambda: user.session.report and user.session.report.decision.effort.depth > 7, 300)
    shoot("auction")
    user.wait(lambda: not user.session.awaiting_engine, 300)
    user.key("down", "down")
    shoot("lookahead")
    user.click("Messages tab", "Round")
    user.session.playback.go(9)
    user.idle(2)
    shoot("rounds")
    user.click("Agents tab")
    for mind, opening in {"auction": "e4 e5 h4", "rules": ITALIAN, "classic": "e4 e5 Nf3 d6 Bb5"}.items():
        open_with(user, Setup(black=mind), opening)
        user.wait_for_turn()
        user.key("down")
        shoot(f"mind-{mind}")


def reasons(user: ChessDriver, shoot: Shoot) -> None:
    user.session.start(Setup("lookahead", "human", fen=LURED))
    user.session.flipped = False
    user.wait(lambda: "Reason 1" in user.names, 300)
    shoot("reasons")
    user.point("Reason 1")
    user.wait(lambda: user.app.screen.scene.speech)
    shoot("why")


def dialogs(user: ChessDriver, shoot: Shoot) -> None:
    user.session.start(Setup(black="human", fen="6k1/1P3ppp/8/8/8/8/5PPP/6K1 w - - 0 1"))
    user.drag("b7", "b8")
    shoot("promotion")
    user.click("Queen")
    shoot("checkmate")
    user.session.start(Setup())
    for name, steps in {
        "new-game-minds": ["New game"],
        "new-game-levels": ["New game", "Two engines", "lookahead"],
        "resume": ["Resume"],
        "keys": ["Keys"],
        "clipboard": ["Copy, paste"],
        "resign": ["Resign"],
    }.items():
        user.click(*steps)
        shoot(name)
        user.key("escape")
    user.key("ctrl+n", "page down")
    shoot("new-game-uci")
    user.key("escape")


def improving(user: ChessDriver, shoot: Shoot) -> None:
    session = user.session
    session.start(Setup())
    user.app.commands.welcome()
    shoot("welcome")
    user.click("Play chess")
    shoot("new-game")
    user.click("Rated", "10+5")
    shoot("new-game-rated")
    user.click("Start")
    user.play("e4")
    shoot("rated")
    user.click("New game")
    shoot("rated-leaving")
    user.click("Resign and leave", "Cancel")
    shoot("rated-result")

    session.settings.coach = True
    for suffix in ("", "-tabs"):
        open_with(user, Setup(black="lookahead:rating=1200", clock="10+5"), "e4 e5 Nf3 Nc6 Bc4 Nd4")
        session.show_tabs(bool(suffix))
        user.send()
        user.drag("f3", "g5")
        user.wait(lambda: session.helping.shown, 300)
        shoot(f"coach{suffix}")
        user.click("Take it back")
        user.write("w")
        shoot(f"why-not-offered{suffix}")
        user.drag("f3", "e5")
        user.wait(lambda: session.helping.advice.why)
        shoot(f"why-not{suffix}")
        user.app.on_dropped_text(LURED)
        user.wait(lambda: user.app.dialog)
        user.click("Leave it")
        user.wait(lambda: session.helping.advice.why)
        shoot(f"hint{suffix}")
        user.click("Show the move")
        shoot(f"hint-move{suffix}")
    session.settings.coach = False


def study(user: ChessDriver, shoot: Shoot) -> None:
    path = user.session.store.folder / "collection.pgn"
    path.write_text(OPERA * 40, encoding="utf-8")
    user.drop(path)
    user.wait(lambda: user.app.dialog)
    shoot("games")
    user.key("return")
    user.wait(lambda: user.game.origin)
    for name in ("Open", "Save"):
        user.click(name)
        shoot(name.lower())
        user.key("escape")
    user.session.go(18)
    user.wait(lambda: user.session.report, 300)
    shoot("opened")
    user.click("Analysis tab")
    user.idle(1.5)
    shoot("analysis")


def tour(user: ChessDriver, shoot: Shoot) -> None:
    user.click("Present")
    shoot("present")
    user.click("Tour of the minds")
    while user.session.tour:
        user.wait(lambda: user.moves, 300)
        shoot(
            "tour"
            if "route" in user.session.activity.tour.stop.title
            else f"tour-{user.session.activity.tour.index + 1}"
        )
        user.write(" ")


def projector(user: ChessDriver, shoot: Shoot) -> None:
    user.key("f9", "f10")


@contextlib.contextmanager
def window(size: tuple[int, int]) -> Iterator[ChessDriver]:
    with open_window(size, EngineOptions(seed=1, movetime=3)) as app:
        yield ChessDriver(app)


ALL = agents, minds, reasons, dialogs, improving, study, tour
FOR_THE_DOCS = agents, minds, reasons, improving, projector, tour
