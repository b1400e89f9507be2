import gc
import os
import select
import subprocess
import sys

import chess
import pytest
from PIL import Image, ImageChops, ImageColor

from agentchess.chess.pictures import drawing
from agentchess.cli import main
from agentchess.core.pictures import export

GAME = '[White "[red]Žofia"]\n[Black "Bob \x1b[2J"]\n\n1. f3 { [%clk 0:01:00] Bold } e5 2. g4?? Qh4# 0-1\n'
# What various terminals send, and the ply that each key leads to from the one before.
KEYS = {
    b"\x1b[1~": 0,
    b"\r": 1,
    b" ": 2,
    b"\x7f": 1,
    b"\x1b[4~": 4,
    b"\x1b[5~": 0,
    b"\x1b[6~": 4,
    b"\x1bOH": 0,
}


@pytest.fixture
def game(tmp_path):
    (tmp_path / "game.pgn").write_text(GAME, "utf-8")
    return tmp_path / "game.pgn"


@pytest.fixture
def replay(game, capsys):
    def run(*options):
        with pytest.raises(SystemExit) as stop:
            main(["replay", str(game), *map(str, options)])
        return stop.value.code, *capsys.readouterr()

    return run


def test_a_pipe_gets_every_position_as_plain_text(replay):
    status, out, _ = replay()
    assert (status, out.count("a  b  c"), "\x1b" in out, "%clk" in out) == (0, 5, False, False)
    assert all(words in out for words in ("[red]Žofia", "1. f3\nBold", "2. g4??", "[q]", "!K!"))
    assert out.endswith("2... Qh4#\n0-1, checkmate\n")


def test_the_keys_step_through_the_game_in_a_terminal(game):
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    keyboard, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    settings = termios.tcgetattr(terminal)
    command = [sys.executable, "-m", "agentchess", "replay", game]
    viewer = subprocess.Popen(command, stdin=terminal, stdout=terminal, env=os.environ | {"TERM": "xterm"})

    def press(keys, expected):
        os.write(keyboard, keys)
        screen = b""
        while expected not in screen:
            assert select.select([keyboard], [], [], 30)[0], screen
            screen += os.read(keyboard, 65536)

    try:
        press(b"", b"Start")
        press(b"\x1b[C\x1b[C", b"1... e5")
        press(b"\x1b[F", b"checkmate")
        press(b"\x1b[D", b"2. g4??")
        for keys, ply in KEYS.items():
            press(keys, b"%d/4" % ply)
        press(b"f", b"h  g  f")
        press(b"q", b"\x1b[?1049l")
        assert viewer.wait(30) == 0
        assert termios.tcgetattr(terminal) == settings
    finally:
        viewer.kill()
        viewer.wait()
        os.close(keyboard)
        os.close(terminal)


def colour_at(picture, square, flipped):
    left, top = drawing.corner(square, flipped)
    return picture.convert("RGB").getpixel((left + drawing.SQUARE // 2, top + 45))


@pytest.mark.parametrize("flipped", [False, True])
def test_frames_show_each_position(replay, tmp_path, flipped):
    assert replay("--frames", tmp_path / "frames", *["--flip"] * flipped)[0] == 0
    paths = sorted((tmp_path / "frames").iterdir())
    assert [path.name for path in paths] == [f"ply-000{ply}.png" for ply in range(5)]
    with Image.open(paths[0]) as start, Image.open(paths[1]) as first:
        assert colour_at(start, chess.F3, flipped) == ImageColor.getrgb(drawing.LIGHT)
        assert colour_at(first, chess.F3, flipped) == (255, 255, 255)
        assert colour_at(first, chess.F7, flipped) == (0, 0, 0)
        assert colour_at(first, chess.F2, flipped) == ImageColor.getrgb(drawing.DARK_MOVED)


def test_a_gif_keeps_the_pace_and_holds_the_end(replay, tmp_path):
    assert replay("--gif", tmp_path / "game.gif", "--delay", 0.5)[0] == 0
    durations = []
    with Image.open(tmp_path / "game.gif") as gif:
        for frame in range(gif.n_frames):
            gif.seek(frame)
            durations.append(gif.info["duration"])
    assert durations == [500, 500, 500, 500, 1500]


def test_each_frame_of_a_gif_is_the_whole_position(replay, tmp_path):
    assert replay("--gif", tmp_path / "game.gif", "--frames", tmp_path / "frames")[0] == 0
    with Image.open(tmp_path / "game.gif") as gif:
        for ply in range(5):
            gif.seek(ply)
            with Image.open(tmp_path / "frames" / f"ply-000{ply}.png") as frame:
                difference = ImageChops.difference(gif.convert("RGB"), frame.convert("RGB"))
            assert max(most for _, most in difference.getextrema()) < 64


def test_a_gif_keeps_no_more_than_a_few_frames_in_memory(tmp_path):
    counts = []

    def pictures():
        for shade in range(12):
            counts.append(sum(isinstance(each, Image.Image) for each in gc.get_objects()))
            yield Image.new("RGB", (8, 8), (20 * shade,) * 3)

    export.save_gif(pictures(), tmp_path / "long.gif", 1)
    assert counts[-1] <= counts[5]


def test_frames_replace_an_earlier_game_only_if_forced_and_then_wholly(replay, tmp_path):
    (tmp_path / "ply-0007.png").write_text("of a longer game")
    status, _, err = replay("--frames", tmp_path)
    assert (status, "--force" in err, len(list(tmp_path.glob("*.png")))) == (2, True, 1)
    assert replay("--frames", tmp_path, "--force")[0] == 0
    assert sorted(path.name for path in tmp_path.glob("*.png")) == [f"ply-000{ply}.png" for ply in range(5)]


def test_a_video_lasts_as_long_as_the_game(replay, tmp_path, program):
    probe = [program("ffprobe"), "-v", "error", "-show_entries", "format=duration", "-of", "csv=p=0"]
    assert replay("--video", tmp_path / "my: game.mp4", "--delay", 0.2)[0] == 0
    seconds = subprocess.run([*probe, tmp_path / "my: game.mp4"], capture_output=True, check=True).stdout
    assert float(seconds) == pytest.approx(7 * 0.2, abs=0.11)


def test_a_missing_ffmpeg_is_named(replay, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    status, _, err = replay("--video", tmp_path / "game.mp4")
    assert (status, "needs ffmpeg" in err, (tmp_path / "game.mp4").exists()) == (1, True, False)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--game", "2"], "has 1 game"),
        (["--gif", "game.pgn"], "is an input of this command"),
        (["--gif", "game.pgn", "--force"], "is an input of this command"),
        (["--gif", "game.mp4", "--video", "./game.mp4"], "is written by --gif"),
        (["--gif", "absent/game.gif"], "there is no folder"),
        (["--gif", "game.gif", "--delay", "0"], "--delay must be"),
        (["--video", "game.txt"], "must end in"),
        (["--frames", "game.pgn"], "not a folder"),
    ],
)
def test_bad_options_get_one_line_and_write_nothing(replay, game, monkeypatch, options, complaint):
    monkeypatch.chdir(game.parent)
    status, _, err = replay(*options)
    assert (status, len(err.splitlines()), complaint in err) == (2, 1, True)
    assert (list(game.parent.iterdir()), game.read_text("utf-8")) == ([game], GAME)
