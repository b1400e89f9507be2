"""A process for each actor: Thespian's queue base, and everything that it needs to be safe.

Thespian's TCP and UDP bases are not offered. They listen on every interface and unpickle whatever arrives.
This module reaches into Thespian 4.0.1, which is why that version is pinned.
"""

import contextlib
import multiprocessing
import multiprocessing.util
import os
import shutil
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import psutil
from thespian.actors import Actor, ActorAddress, ActorSystem, ActorSystemException
from thespian.system import multiprocCommon, multiprocQueueBase, systemBase, utilis
from thespian.system.transport import MultiprocessQueueTransport as queues
from thespian.system.transport import ReceiveEnvelope

from agentchess.core.actors.folder import Folder
from agentchess.core.support.errors import AgentChessError
from agentchess.core.support.interrupts import deaf_to_ctrl_c
from agentchess.core.support.lifeline import exit_with_owner
from agentchess.core.support.programs import kill, offspring

# Every actor's process imports this module to find its transport, so these hold there too.
queues.MAX_ACTOR_QUEUESIZE = queues.MAX_ADMIN_QUEUESIZE = 0  # Bounded mailboxes deadlock in a burst.
queues.QUEUE_CHECK_PERIOD = 0.25  # How soon a dead child is noticed.
utilis.thesplog_control(sys.maxsize, False, 0)  # No thespian.log.


_start_child = multiprocCommon.MultiProcReplicator._startChildActor
_starting = threading.Lock()
_leaving = threading.Event()
_children: "weakref.WeakSet[Any]" = weakref.WeakSet()


def _start_known_child(parent: Any, *arguments: Any, **options: Any) -> None:
    """Keeps account of the processes that this one starts, so that it can end them."""
    if _leaving.is_set():
        threading.Event().wait()  # Until the exit. The lock alone would let a run of starts go on.
    with _starting:
        _start_child(parent, *arguments, **options)
        _children.update(child.childProc for child in getattr(parent, "_child_procs", ()))


multiprocCommon.MultiProcReplicator._startChildActor = _start_known_child


class Lifeline(NamedTuple):
    """Two pipes. Each reads as ended when the last holder of its other end is gone.

    Only the admin ever writes, on `actors_alive`, to say that a child of its own has died.
    """

    owner_alive: Connection
    actors_alive: Connection
    folder: str


class Transport(queues.MultiprocessQueueTransport):  # type: ignore[misc]
    """Hands the lifeline down to each new process, and ties that process to it."""

    def __init__(self, origin: Any, *arguments: Any) -> None:
        super().__init__(origin, *arguments)
        self.lifeline: Lifeline | None = getattr(origin, "lifeline", None)
        self.watch: Callable[[], None] = lambda: None
        """Is called several times a second while this process waits for a message."""
        if self.lifeline is not None:
            os.dup2(2, 1)  # Standard output may be carrying a protocol.
            is_admin = self.myAddress == self._adminAddr
            exit_with_owner(self.lifeline.owner_alive.recv_bytes, partial(_leave, self.lifeline, is_admin))
            if is_admin:
                self.watch = partial(_report_deaths, self.lifeline, set())

    def prepEndpoint(self, address: ActorAddress, capabilities: Any) -> Any:
        endpoint = super().prepEndpoint(address, capabilities)
        endpoint.lifeline = self.lifeline
        return endpoint

    def childResetFileNumList(self) -> list[int]:
        # A spawned child inherits no descriptors, so it would close unrelated ones of the same numbers.
        return []

    def external_transport_clone(self) -> "Transport":
        clone = Transport(queues.ExternalQTransportCopy(), self._QCore)
        clone.watch = self.watch
        return clone

    def run(self, handler: Any, longest: Any = None) -> Any:
        # Thespian would wait for a new actor in one stretch. It asks again after a shorter one.
        creating = isinstance(handler, systemBase.NewActorResponse)
        return super().run(handler, timedelta(seconds=queues.QUEUE_CHECK_PERIOD) if creating else longest)

    def _runWithExpiry(self, handler: Any) -> Any:
        def time_left() -> Any:
            self.watch()
            return self.run_time

        return self._QCore.core_receive(handler, self.myAddress, time_left)


class Base(multiprocQueueBase.ActorSystemBase):  # type: ignore[misc]
    transportType = Transport

    def __init__(self, lifeline: Lifeline, actors_alive: Connection) -> None:
        self.lifeline, self._actors_alive = lifeline, actors_alive
        # Thespian wants an actor system here, and reads only its capabilities. Forking hangs among threads.
        self.capabilities = {"Process Startup Method": "spawn"}
        super().__init__(self, None)

    def _startAdmin(self, address: ActorAddress, starter: ActorAddress, capabilities: Any, logs: Any) -> None:
        """Thespian's own way leaves a zombie behind, and an admin that is no child of ours."""
        self.transport.lifeline = self.lifeline
        endpoint = self.transport.prepEndpoint(address, capabilities)
        arguments = starter, endpoint, Transport, address, capabilities, logs, self.mpcontext
        self.admin = self.mpcontext.Process(target=_be_admin, args=arguments, name="ThespianAdmin")
        multiprocessing.current_process().daemon = False  # A daemon, such as a pool's worker, may not spawn.
        with deaf_to_ctrl_c():
            self.admin.start()
        multiprocCommon.detach_child(self.admin)  # Or Python would wait for it at exit.
        self.transport.connectEndpoint(endpoint)
        self.transport.watch = self._check_alive
        while not isinstance(self.transport.run(None, timedelta(seconds=0.5)), ReceiveEnvelope):
            pass

    def _check_alive(self) -> None:
        if not self.admin.is_alive() or self._actors_alive.poll():
            raise ActorSystemException("one of them has exited")


class Processes:
    """A running system. Its processes end when it is closed or its owner dies, however that happens."""

    def __init__(self) -> None:
        self._folder = Folder()
        self.folder = self._folder.path
        owner_alive, self._owner_end = multiprocessing.Pipe(duplex=False)
        self._actors_alive, actors_end = multiprocessing.Pipe(duplex=False)
        self._base: Base | None = None
        try:
            with owner_alive, actors_end:
                self._base = Base(Lifeline(owner_alive, actors_end, self.folder), self._actors_alive)
        except (ActorSystemException, OSError, RuntimeError) as error:
            self.close()
            raise AgentChessError(
                f"the agents' processes did not start ({error}); "
                'a script must create its Engine under `if __name__ == "__main__":`'
            ) from error
        self.system = ActorSystem(self._base, transientUnique=True)

    def close(self) -> None:
        """Cuts the lifeline. Unlike Thespian's own shutdown, this works on a wedged system too."""
        self._owner_end.close()
        with self._actors_alive, contextlib.suppress(EOFError, OSError):
            while self._actors_alive.poll(5):
                self._actors_alive.recv_bytes()
        if self._base is not None:
            transport = self._base.transport
            transport._adminQ.cancel_join_thread()
            transport._myInputQ.cancel_join_thread()
            # Closing waits for a thread that may be stuck on half a message from a killed process.
            closing = threading.Thread(target=transport.close, daemon=True)
            closing.start()
            closing.join(1)
            self._base.admin.join(1)
        self._folder.remove()


def child_lives(parent: Actor, address: ActorAddress) -> bool:
    """Thespian does not report a child that dies before it has said hello, nor any death on Windows."""
    return any(process.is_alive() for process in _processes_of(parent, address))


def kill_child(parent: Actor, address: ActorAddress) -> None:
    """Ends the process of a child actor that does not read its mailbox."""
    for process in _processes_of(parent, address):
        process.kill()


def _processes_of(parent: Actor, address: ActorAddress) -> Iterator[Any]:
    for child in parent._myRef._child_procs:
        if address in (child.childAddr, getattr(child, "childRealAddr", None)):
            yield child.childProc


def _be_admin(*arguments: Any) -> None:
    os.fork = lambda: 0  # Thespian would fork here, to cut itself loose from its owner.
    try:
        multiprocCommon.startAdmin(multiprocCommon.MultiProcAdmin, *arguments)
    finally:
        if _leaving.is_set():
            threading.Event().wait()  # Exiting now would cut the tidying short.


def _report_deaths(lifeline: Lifeline, known: set[Any]) -> None:
    """A killed coordinator cannot tell the listener itself."""
    known.update(_children, multiprocessing.process._children)  # type: ignore[attr-defined]
    if dead := {child for child in known if not child.is_alive()}:
        with contextlib.suppress(OSError):
            lifeline.actors_alive.send_bytes(b"")
        known -= dead


def _leave(lifeline: Lifeline, is_admin: bool) -> None:
    # A child that is still starting would complain of the mailboxes that are about to go.
    _leaving.set()
    everyone = offspring(psutil.Process()) if is_admin else set()
    _starting.acquire(timeout=2)
    for child in list(_children):
        if is_admin:
            child.join(3)  # A supervisor has mailboxes of its own to release first.
            everyone |= offspring(psutil.Process())  # Those started meanwhile would be lost as orphans.
        child.kill()
    if is_admin:
        kill(everyone | offspring(psutil.Process()))  # An actor that is stuck cannot exit by itself.
    # Releases the semaphores of the mailboxes, which Python would otherwise report as leaked.
    multiprocessing.util._run_finalizers(0)  # type: ignore[attr-defined]
    time.sleep(0.1)  # The actor's own thread may be halfway through releasing one.
    if is_admin:
        shutil.rmtree(lifeline.folder, ignore_errors=True)
