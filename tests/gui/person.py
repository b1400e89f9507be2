"""A window as a process of its own, worked with a real mouse and real keys."""

import contextlib
import os
import subprocess
import time

import psutil

from tests.command import COMMAND


def until(condition, seconds=150):
    """Asks ever less often, as asking may start a program, which takes the processor from the window."""
    began = time.monotonic()
    while not (found := condition()):
        waited = time.monotonic() - began
        assert waited < seconds
        time.sleep(min(0.02 + waited / 8, 0.5))
    return found


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Person:
    def __init__(self, xdotool, data, arguments):
        self._xdotool, self._data = xdotool, data
        # No sound driver goes by this name, which is as good as having no device.
        environment = os.environ | {"SDL_AUDIODRIVER": "absent"}
        command = [*COMMAND, *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = psutil.Popen(command, env=environment, text=True, **pipes)

    def arrive(self):
        find = "search", "--onlyvisible", "--pid", self.process.pid
        self.window = until(lambda: self.do(*find) or self.process.poll() is not None)
        assert self.process.poll() is None, self.process.communicate()
        self.do("windowfocus", "--sync", self.window)

    def do(self, *words):
        command = [self._xdotool, *map(str, words)]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()

    def leaves_cleanly(self, leave):
        children = self.process.children(recursive=True)
        leave()
        assert (*self.process.communicate(timeout=120), self.process.returncode) == ("", "", 0)
        until(lambda: not any(map(is_running, children)))


@contextlib.contextmanager
def starter(kind, xdotool, data):
    """Yields a function that runs the command, and returns a person of this kind at its window."""
    people = []

    def start_one(*arguments):
        people.append(kind(xdotool, data, arguments))
        people[-1].arrive()
        return people[-1]

    yield start_one
    for person in people:
        if person.process.poll() is None:
            person.process.kill()
            person.process.communicate()
