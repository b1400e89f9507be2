"""All actors in one thread: Thespian's simple base, without the costs that a long game would feel.

Like `processes`, this module reaches into Thespian 4.0.1.
"""

from typing import Any

from thespian.actors import ActorAddress, ChildActorExited
from thespian.system import simpleSystemBase

from agentchess.core.actors.messages import Envelope


class InlineBase(simpleSystemBase.ActorSystemBase):  # type: ignore[misc]
    def __init__(self) -> None:
        # Thespian wants an actor system here, and reads only these two things of it.
        self.capabilities: dict[str, Any] = {}
        self.systemAddress = ActorAddress("/ActorSys")
        self._systemBase = self
        super().__init__(self, logDefs=False)

    def _runSends(self, timeout: float | None = None, stop_on_available: Any = None) -> None:
        """Inline agents set no timers and share no threads, so neither is checked before each message."""
        mailbox = vars(stop_on_available.instance) if stop_on_available else {}
        while self._pendingSends and not mailbox.get("responses"):
            self._runSingleSend(self._pendingSends.pop(0))

    def _runSingleSend(self, pending: Any) -> None:
        receiver = self.actorRegistry.get(pending.toActor.actorAddressString)
        if type(pending.msg) is Envelope and receiver and receiver.instance:
            # An agent catches its own errors and keeps its own journal, so it needs no retry and no log line.
            receiver.instance.receiveMessage(pending.msg, pending.sender)
            return
        super()._runSingleSend(pending)
        if isinstance(pending.msg, ChildActorExited):
            # Thespian would keep the address of every actor that ever lived.
            self.actorRegistry.pop(pending.msg.childAddress.actorAddressString, None)
