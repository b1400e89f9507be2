"""What a user's agents print in a host, and the tracebacks of their mistakes, kept for their author."""

import io
import os
import re
import sys
import traceback
from typing import Any

from agentchess.core.support import mistakes

MOST_PRINTED = 4000
"""Bytes, in one game."""
MOST_TRACEBACKS = 5
MOST_FRAMES = 12


class Diary(io.RawIOBase):
    def __init__(self) -> None:
        self._printed = bytearray()
        self._room = MOST_PRINTED
        self._seen: set[str] = set()
        self._tracebacks: list[str] = []

    def open(self) -> None:
        text = io.TextIOWrapper(self, "utf-8", "backslashreplace", write_through=True)
        sys.stdout = sys.stderr = text
        mistakes.witnesses.append(self._note)

    def new_game(self) -> None:
        self._room = MOST_PRINTED
        self._seen.clear()

    def take(self) -> dict[str, Any]:
        """What is new, for a reply."""
        printed, self._printed = self._printed, bytearray()
        tracebacks, self._tracebacks = self._tracebacks, []
        news = {"printed": printed.decode(errors="replace"), "tracebacks": tracebacks}
        return {key: value for key, value in news.items() if value}

    @property
    def name(self) -> str:
        return "<log>"

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2

    def close(self) -> None:
        """An agent's own wrapper of the stream would close it for its teammates."""

    def write(self, data: Any) -> int:
        if self._room >= 0:
            self._printed += bytes(data[: self._room])
            self._room -= len(data)
            if self._room < 0:
                self._printed += f"\n[cut after {MOST_PRINTED:,} bytes]\n".encode()
        return len(data)

    def _note(self, error: BaseException) -> None:
        if len(self._seen) >= MOST_TRACEBACKS:
            return
        if (text := traceback_of(error)) and text not in self._seen:
            self._seen.add(text)
            self._tracebacks.append(text)


def traceback_of(error: BaseException) -> str:
    """From the user's first line on, of the error or of the one that it stands for."""
    cause: BaseException | None = error
    for _ in range(MOST_FRAMES):
        if cause is None:
            break
        frames = traceback.extract_tb(cause.__traceback__)
        first = next((at for at, frame in enumerate(frames) if mistakes.is_users(frame)), None)
        if first is not None or (isinstance(cause, SyntaxError) and cause.text):
            theirs = [] if first is None else frames[first:][-MOST_FRAMES:]
            lines = [*traceback.format_list(theirs), *traceback.format_exception_only(cause)]
            if isinstance(cause, SystemExit) and not re.search("exit|quit", frames[-1].line or "", re.I):
                lines[-1] = "It was stopped here, at its deadline.\n"  # That is how the watchdog does it.
            return "Traceback (most recent call last):\n" + "".join(each[:1000] for each in lines[:20])
        cause = cause.__cause__ or cause.__context__
    return ""


def without_folder(value: Any, folder: str) -> Any:
    """Its author knows a file by its name, and not by where the teacher keeps it."""
    if isinstance(value, str):
        return value.replace(folder.rstrip(os.sep) + os.sep, "")
    return [without_folder(each, folder) for each in value] if isinstance(value, list | tuple) else value
