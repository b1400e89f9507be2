"""The memory in which an army's pieces search for a whole game, and the lots that name it."""

from typing import TYPE_CHECKING

from agentchess.chess.army.mind import Army
from agentchess.chess.army.question import Question
from agentchess.chess.kernel.notation import game_of
from agentchess.chess.minds.lookahead.messages import Lot
from agentchess.core.actors.memory import SharedMemory

if TYPE_CHECKING:
    from agentchess.chess.kernel.memory import LoadedNetwork


class Lots:
    def __init__(self, army: Army, table_bytes: int, net: "LoadedNetwork") -> None:
        from agentchess.chess.kernel.memory import STATE_BYTES, private_memory

        def memory(size: int) -> SharedMemory:
            return SharedMemory(private_memory(size)) if army.inline else army.shared_memory(size)

        self.table, self._state = memory(table_bytes), memory(STATE_BYTES)
        self.network = SharedMemory(net.memory())
        if not army.inline:
            weights, self.network = self.network.buffer, memory(len(self.network.buffer))
            self.network.buffer[:] = weights
        self._count = 0

    def next(self, question: Question, oversight: int = 0, misjudgement: int = 0) -> Lot:
        self._count += 1
        salt = question.dice().getrandbits(62) if oversight or misjudgement else 0
        shared = self.table, self._state, self.network, question.signals
        return Lot(
            self._count, game_of(question.board), question.moves, *shared, oversight, misjudgement, salt
        )
