"""How one member talks to another. It is the same for a user's agent as for ours, in every game."""

import copy
import pickle
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from agentchess.core.actors.messages import Message, Posted, unpack
from agentchess.core.traces.event import is_member, team_of

ALL, NEIGHBOURS = "all", "neighbours"
_GROUPS = {ALL: ALL, NEIGHBOURS: NEIGHBOURS, "neighbors": NEIGHBOURS}


class Letter(NamedTuple):
    """What a teammate has told, asked or replied."""

    sender: str
    """Its address."""
    content: Any
    question: Any = None
    """If this is a reply, what was asked."""


@dataclass(frozen=True)
class Said(Message):
    """Any value that is not a `Message`. Each receiver gets a copy of it as it was when said."""

    data: bytes = field(repr=False)

    def content(self) -> dict[str, Any]:
        return {"words": pickle.loads(self.data)}


class Talker:
    """A letter leaves when its writer has answered the supervisor, and is read before a later question."""

    address = ""
    """The name by which teammates write to it, such as `white.knight-g1`."""

    __outbox: list[Posted] | None = None

    def tell(self, to: str, content: Any) -> None:
        """Writes to `"all"` teammates, to its `"neighbours"`, or to one address."""
        self._post(Posted(self.address, _checked(self.address, str(to)), wrapped(content)))

    def ask(self, to: str, content: Any) -> None:
        """Like `tell`, but each receiver's `respond` is called, and its reply comes back to `read`."""
        self._post(Posted(self.address, _checked(self.address, str(to)), wrapped(content), asks=1))

    def read(self, letter: Letter) -> None:
        """Called with each letter that tells something, and with each reply."""

    def respond(self, letter: Letter) -> Any:
        """Called with each letter that asks something. Returns the reply, or None to send none."""
        self.read(letter)

    def _post(self, letter: Posted) -> None:
        if self.__outbox is None:
            self.__outbox = [letter]
        else:
            self.__outbox.append(letter)

    def _take_outbox(self) -> list[Posted]:
        letters, self.__outbox = self.__outbox, None
        return letters or []


@lru_cache(4096)
def _checked(sender: str, to: str) -> str:
    if to in _GROUPS or (team_of(to) == team_of(sender) and is_member(to)):
        return _GROUPS.get(to, to)
    raise ValueError(f"a letter goes to 'all', to 'neighbours' or to a teammate's address, not to {to!r:.60}")


def wrapped(content: Any) -> Message:
    if not isinstance(content, Message):
        return Said(pickle.dumps(content))
    return content if _is_ours(type(content).__module__) else copy.deepcopy(content)


def unwrapped(parcel: Message | bytes) -> Any:
    message = unpack(parcel)
    if type(message) is Said:
        return pickle.loads(message.data)
    return message if _is_ours(type(message).__module__) else copy.deepcopy(message)


@lru_cache(256)
def _is_ours(module: str) -> bool:
    """A user's message is copied. Inline actors would share a list that it holds, and processes would not."""
    return module.startswith("agentchess.")
