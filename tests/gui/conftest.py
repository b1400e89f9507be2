import os
import subprocess

import pytest
from agentchess_gui.toolkit.paint import fonts


@pytest.fixture(scope="session")
def xvfb(program):
    """The name of a display of the tests' own."""
    command = [program("Xvfb"), "-nolisten", "tcp", "-noreset", "-screen", "0", "1600x1000x24"]
    reader, writer = os.pipe()
    with subprocess.Popen(
        [*command, "-displayfd", str(writer)], pass_fds=[writer], stderr=subprocess.DEVNULL
    ) as server:
        os.close(writer)
        with os.fdopen(reader) as answer:
            number = answer.readline().strip()
        if not number:
            pytest.fail("Xvfb is installed, but did not start")
        yield f":{number}"
        server.terminate()


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """The user's data folder."""
    monkeypatch.setenv("AGENTCHESS_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def display(xvfb, monkeypatch):
    monkeypatch.setenv("DISPLAY", xvfb)
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def words(monkeypatch):
    """Returns the lines of text that a frame draws."""
    drawn, render = [], fonts.render
    monkeypatch.setattr(
        fonts, "render", lambda text, *style: drawn.append(text.replace("\xa0", " ")) or render(text, *style)
    )

    def read(user):
        drawn.clear()
        user.send()
        return list(drawn)

    return read
