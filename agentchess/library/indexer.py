"""Updates an index in a process of its own, as a thread of pure Python would make a window stutter."""

import contextlib
import json
import os
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable
from pathlib import Path

from agentchess.core.support.errors import AgentChessError, InputWarning
from agentchess.core.support.lifeline import exit_with_owner, take_stdin
from agentchess.core.support.programs import module_command, start_program
from agentchess.library.index import Advance, Index

LITTLE = 30_000
"""So many bytes are read sooner than a process starts."""


class Cancelled(AgentChessError):
    pass


class Indexer:
    """One thread calls `run`, and any other may look at `advance` or `cancel` it."""

    def __init__(self, index: Index, changed: Callable[[], object] = lambda: None) -> None:
        self.index, self._changed = index, changed
        self.advance: Advance | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._cancelled = False
        self._lock = threading.Lock()

    def run(self) -> None:
        unread = self.index.unread_bytes()
        if unread is not None and unread <= LITTLE:
            self.index.update()
            return
        command, environment = module_command("agentchess.library.indexer")
        paths = [str(path.absolute()) for path in (self.index.folder, self.index.file) if path]
        with self._lock:
            if self._cancelled:
                raise Cancelled("indexing was cancelled")
            process = start_program([*command, *paths], env=environment, stdout=subprocess.PIPE)
            self._process, self.advance = process, Advance(0, 0)
        failure = "indexing stopped before its end"
        with process:
            assert process.stdout is not None
            for line in process.stdout:
                with contextlib.suppress(ValueError):  # A kill may cut a line short.
                    if isinstance(news := json.loads(line), str):
                        failure = news
                    else:
                        self.advance = Advance(*news)
                        self._changed()
            status = process.wait()
        if self._cancelled:
            raise Cancelled("indexing was cancelled")
        if status:
            raise AgentChessError(failure)

    def cancel(self) -> None:
        with self._lock:
            self._cancelled = True
            if self._process:
                self._process.kill()


def _serve(folder: str, file: str = "") -> int:
    def tell(news: object) -> None:
        print(json.dumps(news), flush=True)

    exit_with_owner(take_stdin().read)
    warnings.simplefilter("ignore", InputWarning)  # A game gives its own when it is opened.
    try:
        Index(Path(folder), Path(file) if file else None).update(tell)
    except AgentChessError as error:
        tell(str(error))
        return 1
    return 0


if __name__ == "__main__":
    os._exit(_serve(*sys.argv[1:]))
