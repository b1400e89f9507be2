"""The file to which the log goes. Scripts for the competition's manager count on it being replaced."""

import contextlib
import os
import re
import stat

from agentchess.core.support.errors import InputError

_LONGEST_LINE = 20_000
_LINE = re.compile(
    rb"[0-9]+ (RED|BLU):.*|[1-9sBF]{10}|INVALID!|.* (RED|BLUE) SETUP|.* (RED|BLUE|BOTH) [A-Z_]+( [0-9]+){3}"
    rb"|(Game ends |SIGPIPE |BOTH players |Controller for |Check that |Creating (server|client) ).*"
    rb"|\((Red|Blue)'s responses .*|(Strange; )?(RED|BLUE) (still|also|is) .*|"
)
_OTHER_SIGNS = b"Game ends ", b"Creating ", b"1 RED:"
"""For a log that lacks the two setups."""


def is_log(path: str) -> bool:
    """Whether it is as a manager wrote it. One with notes in it is not, and nor is a file of setups."""
    lines = []
    with contextlib.suppress(OSError):
        if os.path.isfile(path):  # noqa: PTH113
            with open(path, "rb") as file:  # noqa: PTH123
                while data := file.readline(_LONGEST_LINE):
                    lines.append(data.strip())
                    if not _LINE.fullmatch(lines[-1]):
                        return False
    headings = [line.split()[-2] for line in lines if line.endswith((b" RED SETUP", b" BLUE SETUP"))]
    return headings == [b"RED", b"BLUE"] or any(line.startswith(_OTHER_SIGNS) for line in lines)


class LogFile:
    """An earlier log stays until the first line is due, so that a refusal costs nothing."""

    def __init__(self, path: str) -> None:
        try:
            self._file = open(path, "ab", buffering=0)  # noqa: PTH123, SIM115
        except OSError as error:
            raise InputError(f"cannot write {path}: {str(error.strerror).lower()}") from None
        self._holds_older = stat.S_ISREG(os.fstat(self._file.fileno()).st_mode)

    def write(self, line: str) -> None:
        try:
            if self._holds_older:
                self._holds_older = False
                self._file.truncate(0)
            self._file.write(line.encode("utf-8", "surrogateescape") + b"\n")
        except OSError as error:
            error.filename = self._file.name
            raise

    def close(self) -> None:
        self._file.close()
