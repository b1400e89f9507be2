"""`agentchess play` as a process of its own, with a real mouse and real keys."""

import ctypes
import signal
import subprocess
from ctypes import c_int, c_ulong, c_void_p

import chess
import pytest
from agentchess_gui.chess.views.grid import Grid
from agentchess_gui.chess.views.layout import lay_out
from agentchess_gui.toolkit.display import scale_for
from agentchess_gui.toolkit.paint.canvas import Canvas

from agentchess import AgentChessError, read_trace
from agentchess.chess.formats.pgn import read_game
from tests.command import refusal, run
from tests.gui.person import Person, starter, until

SIZE = 1000, 700


class ChessPerson(Person):
    def copied(self, xclip, keys):
        self.do("key", keys)
        command = [xclip, "-o", "-selection", "clipboard"]
        return subprocess.run(command, capture_output=True, text=True, check=False, timeout=30).stdout

    def over(self, name):
        scale = scale_for(SIZE)
        grid = Grid(lay_out(Canvas(SIZE, scale), tabs=True).board, False)
        x, y = grid.center(chess.parse_square(name))
        return "mousemove", "--window", self.window, round(x * scale), round(y * scale)

    def game(self, plies):
        """The latest saved game, once it has this many moves."""

        def saved():
            games = [read_game(path) for path in sorted(self._data.glob("games/[0-9]*.pgn"))]
            return games and games[-1].end().ply() == plies and games[-1]

        return until(saved)


def ask_to_close(window):
    """Sends what a window manager does when the close button is pressed."""

    class ClientMessage(ctypes.Structure):
        _fields_ = [
            ("type", c_int),
            ("serial", c_ulong),
            ("send_event", c_int),
            ("display", c_void_p),
            ("window", c_ulong),
            ("message_type", c_ulong),
            ("format", c_int),
            ("data", c_ulong * 20),
        ]

    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = c_void_p
    display = c_void_p(x11.XOpenDisplay(None))
    protocols, delete = (x11.XInternAtom(display, name, 0) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
    message = ClientMessage(type=33, window=window, message_type=protocols, format=32, data=(delete,))
    x11.XSendEvent(display, c_ulong(window), 0, c_ulong(0), ctypes.byref(message))
    x11.XCloseDisplay(display)


@pytest.fixture
def start(display, program, data):
    with starter(ChessPerson, program("xdotool"), data) as start_one:
        yield start_one


def test_a_whole_game_is_played_to_checkmate_with_the_mouse(start, tmp_path):
    person = start("--seed", 1, "--size", "1000x700", "--trace", tmp_path / "game.jsonl")
    for number, (origin, target) in enumerate([("e2", "e4"), ("f1", "c4"), ("d1", "f3"), ("c4", "f7")], 1):
        if number % 2:
            person.do(*person.over(origin), "mousedown", 1, *person.over(target), "mouseup", 1)
        else:
            person.do(*person.over(origin), "click", 1, *person.over(target), "click", 1)
        game = person.game(min(2 * number, 7))
    assert game.end().board().is_checkmate() and game.headers["Result"] == "1-0"
    person.leaves_cleanly(lambda: person.do("key", "ctrl+q"))
    assert [event.type for event in read_trace(tmp_path / "game.jsonl")].count("Decision") == 3


def test_a_typed_game_goes_on_after_a_kill(start):
    person = start("play", "--mind", "human")
    person.do("type", "f3\re5\r")
    person.game(2)
    until(lambda: list(person._data.glob("unfinished/[0-9]*.json")))
    person.process.kill()
    person.process.communicate()

    person = start()
    person.do("type", "\rg4\rQh4\r")
    assert person.game(4).headers["Result"] == "0-1"


def test_a_second_window_leaves_the_first_ones_game_alone(start, window):
    person = start("play", "--mind", "human")
    person.do("type", "f3\re5\r")
    person.game(2)
    (saved,) = until(lambda: list(person._data.glob("unfinished/[0-9]*.json")))

    user = window()
    assert user.app.dialog is None
    with pytest.raises(AgentChessError, match="another window"):
        user.session.store.resume(saved.stem)
    person.arrive()
    person.do("type", "g4\rQh4\r")
    person.game(4)
    person.leaves_cleanly(person.process.terminate)
    with pytest.raises(AgentChessError, match="finished meanwhile"):
        user.session.store.resume(saved.stem)
    window.close()
    assert person.game(4).headers["Result"] == "0-1"


def test_a_trace_replaces_a_file_only_when_forced_and_never_an_input(start, tmp_path):
    game, agent = tmp_path / "club.pgn", tmp_path / "mine.py"
    for path in (game, agent):
        path.write_text("1. e4 *")
    assert "--force" in refusal("play", "--trace", game)
    assert "is an input" in refusal("play", game, "--trace", game, "--force")
    assert "is an input" in refusal("play", "--mind", agent, "--trace", agent, "--force")
    assert game.read_text() == agent.read_text() == "1. e4 *"

    person = start("play", "--trace", game, "--force")
    person.do("type", "e4\r")
    person.game(2)
    person.leaves_cleanly(person.process.terminate)
    assert "Decision" in [event.type for event in read_trace(game)]


@pytest.mark.parametrize("way", ["SIGINT", "SIGTERM", "close"])
def test_quitting_while_engines_think_leaves_no_process(start, uci_engine, tmp_path, way):
    asked = tmp_path / "asked"
    # Three pieces make few processes.
    terms = ["--fen", "4k3/4p3/8/8/8/8/8/4K3 w - - 0 1", "--actors", "processes", "--movetime", 600]
    person = start("play", "--white", "classic", "--black", uci_engine("ponders", asked), *terms)
    person.game(1)
    until(asked.exists)
    assert len(person.process.children(recursive=True)) >= 4
    if way == "close":
        person.leaves_cleanly(lambda: ask_to_close(int(person.window)))
    else:
        person.leaves_cleanly(lambda: person.process.send_signal(getattr(signal, way)))


def test_replay_shows_a_game_in_the_window(start, program, tmp_path):
    (tmp_path / "game.pgn").write_text("1. e4 e5 1-0")
    person = start("replay", tmp_path / "game.pgn", "--watch")
    last = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
    until(lambda: person.copied(program("xclip"), "ctrl+c") == last)  # It gets there by itself.
    person.leaves_cleanly(lambda: person.do("key", "ctrl+q"))


# X11's numbers for the keys in the places of E, F, 4, Z, Q, W and / on QWERTY.
E, F, FOUR, Z, Q, W, SLASH = 26, 41, 13, 52, 24, 25, 61


@pytest.mark.parametrize(
    ("layout", "e4", "undo", "idle", "leave"),
    [
        (["ru"], [E, FOUR], Z, W, Q),
        (["gr"], [E, FOUR], Z, W, Q),
        (["fr"], [E, f"shift+{FOUR}"], W, Q, 38),
        (["us", "-variant", "dvorak"], [40, FOUR], SLASH, Q, 53),
    ],
    ids=["Russian", "Greek", "AZERTY", "Dvorak"],
)
def test_the_keys_work_under_any_layout(start, program, request, layout, e4, undo, idle, leave):
    setxkbmap = program("setxkbmap")
    request.addfinalizer(lambda: subprocess.run([setxkbmap, "us", "-variant", ""], check=True))
    subprocess.run(
        [program("xdotool"), "key", "shift"], check=True
    )  # Its keyboard is then the one that is set.
    subprocess.run([setxkbmap, *layout], check=True)
    person = start("play", "--mind", "human")
    person.do("key", f"ctrl+{idle}", f"ctrl+{F}", *e4, "Return")
    assert person.game(1).next().san() == "e4"
    person.do("key", f"ctrl+{undo}")
    person.game(0)
    person.leaves_cleanly(lambda: person.do("key", f"ctrl+{leave}"))


def test_without_a_display_one_line_names_what_works(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    done = run(timeout=60)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "")
    assert "no display" in line and "move, trace" in line


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--mind", "clasic"], "did you mean 'classic'"),
        (["--mind", "uci:no-such-engine"], "no program"),
        (["--fen", "8/8/8/8/8/8/8/K7 w - -"], "king"),
        (["--mind", "lookahead:net=absent"], "no such file"),
        (["--mind", "@network"], "agentchess match can"),
        (["--white", "@human@tc=60"], "takes no tc"),
        (["--clock", "soon"], "such as 5+3"),
        (["--white", "classic", "--color", "black"], "give either"),
        (["--size", "10x10"], "at least 800x600"),
        (["absent.pgn"], "no such file"),
    ],
)
def test_bad_choices_are_refused_before_a_window_opens(arguments, cause):
    assert cause in refusal("play", *arguments)
