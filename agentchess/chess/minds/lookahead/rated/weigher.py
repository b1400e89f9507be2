"""The piece's half: it looks at its own moves, and bids a weight for each."""

from collections.abc import Sequence

from agentchess.chess.army.post import Post
from agentchess.chess.kernel.notation import decode
from agentchess.chess.minds.lookahead.bidder import Bidder
from agentchess.chess.minds.lookahead.bids import Bid
from agentchess.chess.minds.lookahead.messages import Lot
from agentchess.chess.minds.lookahead.rated.looking import Look, Standard, deepen, new_looks
from agentchess.chess.minds.lookahead.rated.messages import LookAhead, NameYourWeights, Seen, Ticket, Weights
from agentchess.chess.minds.lookahead.rated.model import Model
from agentchess.chess.minds.lookahead.rated.records import Records
from agentchess.core.actors.messages import Message


class Weigher(Bidder):
    def __init__(self, me: Post, model: Model) -> None:
        super().__init__(me)
        self._model = model
        self._looks: list[Look] = []
        self._progress = (0, 0)
        """The number of the lot that the looks are for, and how many depths they have been through."""

    def answer(self, question: Message) -> Message:
        match question:
            case LookAhead(lot, standards):
                self._catch_up(lot, standards)
                before = self._searcher.nodes
                looks = deepen(self._searcher, self._looks, standards)
                self._progress = lot.number, len(standards) + 1
                scores = {decode(look.code, lot.game.chess960): look.scores[-1] for look in looks}
                return Seen(scores, self._searcher.nodes - before, self._searcher.seldepth)
            case NameYourWeights(lot, standards, board, rating):
                self._catch_up(lot, standards)
                records = Records.of(board, self._looks, standards, len(lot.moves))
                weights = self._model.log_weights(records, rating).tolist()
                return Weights(tuple(map(Ticket, (_bid(look, lot) for look in self._looks), weights)))
        return super().answer(question)

    def _catch_up(self, lot: Lot, standards: Sequence[Standard]) -> None:
        number, depths = self._progress
        if number != lot.number or depths > len(standards):
            self._set_up(lot)
            codes = self._searcher.moves(self.me.square)
            self._looks = new_looks(code for code in codes if decode(code, lot.game.chess960) in lot.moves)
            depths = 0
        for done in range(depths, len(standards)):
            deepen(self._searcher, self._looks, standards[:done])
        self._progress = lot.number, len(standards)


def _bid(look: Look, lot: Lot) -> Bid:
    line = tuple(decode(code, lot.game.chess960) for code in look.line)
    return Bid(line[0], look.scores[-1], "exact", look.depth, line, 0)
