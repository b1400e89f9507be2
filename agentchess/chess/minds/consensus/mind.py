"""The supervisor's half. It keeps time and carries the move out. It sees no score until all is decided."""

from dataclasses import dataclass

from agentchess.chess.army.mind import Army, Mind
from agentchess.chess.army.post import Post
from agentchess.chess.army.question import Question
from agentchess.chess.army.ranking import Ranking
from agentchess.chess.minds.consensus import messages as m
from agentchess.chess.minds.consensus.delegate import Delegate
from agentchess.chess.minds.consensus.outcome import ranking_of
from agentchess.core.actors.mind import link_on, option
from agentchess.core.actors.rounds import Rounds


@dataclass
class Consensus(Mind):
    """There is no boss: the pieces ask each other about their moves, and vote until one has a majority."""

    hearings: int = option(2, "how often a piece asks a teammate that has not replied", low=1, high=100)
    ballots: int = option(3, "how many ballots are held before a lot decides", low=1, high=100)
    link_on: str = link_on("letters")

    writes_letters = True

    def __post_init__(self) -> None:
        self._sittings = 0

    def recruit(self, me: Post) -> Delegate:
        return Delegate(me)

    def deliberate(self, army: Army, question: Question) -> Rounds[Ranking]:
        self._sittings += 1
        board, dice, names = question.board, question.dice(), tuple(piece.name for piece in army.pieces)
        opening = m.Open(self._sittings, board, question.moves, names, dice.getrandbits(32))
        present = list((yield army.ask(opening, partial=True)))

        for hearing in range(1, self.hearings + 1):
            yield army.ask(m.Listen(), present, partial=True)
            replies = yield army.ask(m.Recall(hearing < self.hearings), present, partial=True)
            if m.Waiting() not in replies.values():
                break

        for ballot in range(1, self.ballots + 1):
            yield army.ask(m.Speak(ballot), present, partial=True)
            yield army.ask(m.CastVote(ballot), present, partial=True)
            replies = yield army.ask(m.Count(ballot), present, partial=True)
            for reply in replies.values():
                if isinstance(reply, m.Carried):
                    return ranking_of(reply, ballot)

        # There is no agreement. Each of these still believes that its own motion is the best.
        claims = [reply for reply in replies.values() if isinstance(reply, m.Undecided)]
        return ranking_of(dice.choice(claims), self.ballots, len(claims)) if claims else Ranking([])
