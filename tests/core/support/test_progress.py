import pytest

from agentchess.core.support import progress
from agentchess.core.support.progress import Progress, track


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_LINES", 0)
    monkeypatch.setattr(progress, "SECONDS_BETWEEN_FRAMES", 0)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")


def test_a_pipe_gets_lines(capsys):
    assert list(track("ab", "Reading")) == ["a", "b"]
    assert tuple(capsys.readouterr()) == ("", "Reading: 1 of 2\nReading: 2 of 2\n")


def test_quiet_progress_still_prints(capsys):
    with Progress("Playing", 2, quiet=True) as shown:
        shown.advance()
        shown.print("[red]result")
        shown.print("[red]warning", err=True)
    assert tuple(capsys.readouterr()) == ("[red]result\n", "[red]warning\n")


def test_a_bar_leaves_the_results_on_standard_output(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    with Progress("Playing", 3, done=1) as shown:
        shown.advance("[1-0]")
        shown.print("result")
    out, err = capsys.readouterr()
    assert out == "result\n"
    assert "2/3" in err and "[1-0]" in err
