"""The motions as the piece that moves has heard them, and how they fared, in words."""

from dataclasses import dataclass, field
from typing import Any

import chess

from agentchess.chess.army.explanation import Explanation, Voice, figure
from agentchess.chess.army.post import Post, effect_of
from agentchess.chess.army.ranking import Candidate, Ranking
from agentchess.chess.minds.consensus.messages import Claim, Motion, Stake
from agentchess.chess.minds.consensus.stakes import danger_in
from agentchess.core.traces.words import counted


@dataclass(frozen=True)
class Moved(Candidate):
    motion: Motion = field(repr=False)
    size: int
    """Of the army."""
    votes: int | None
    """None for a motion that lost, as only its mover counted them."""
    verdict: str

    def reasons(self) -> dict[str, Any]:
        stakes = {chess.square_name(me.square): stake._asdict() for me, stake in self.motion.stakes.items()}
        agreed = self.votes is not None and 2 * self.votes > self.size
        return {"prize": self.motion.prize, "stakes": stakes, "votes": self.votes, "agreed": agreed}

    def explain(self, board: chess.Board) -> Explanation:
        motion, effect = self.motion, effect_of(board, self.move)
        stakes = list(motion.stakes.values())
        prize, gains, danger = map(
            figure, (motion.prize, sum(each.gain for each in stakes), danger_in(stakes))
        )
        why = f"prize {prize} + gains {gains} − danger {danger} = {figure(self.score)}"
        if motion.ending:
            why = f"it is {motion.ending}" + (f", {why}" if motion.ending == "a repetition" else "")
        heard = f"{len(stakes)}/{self.size}"
        unheard = f", with {counted(self.size - len(stakes), 'piece')} unheard" * (len(stakes) < self.size)
        return Explanation(
            f"{self.verdict}: {why}{unheard}",
            {"prize": prize, "gains": gains, "danger": danger, "heard": heard},
            tuple(_voice(me.after(effect), stake) for me, stake in motion.stakes.items()),
        )


def ranking_of(claim: Claim, ballots: int, rivals: int = 0) -> Ranking:
    """`rivals` are the motions that still stood, if none had a majority."""
    verdict = f"Carried by {claim.votes} of {claim.size} in ballot {ballots}"
    if rivals:
        way = f"drawn by lot from {rivals} motions" if rivals > 1 else "the only motion left"
        verdict = f"No majority in {counted(ballots, 'ballot')}; {way}"
    won, *lost = claim.motions
    beaten = [Moved(each.move, each.score, each, claim.size, None, "Passed over") for each in lost]
    mate = 1 if won.ending == "checkmate" else None
    played = Moved(won.move, won.score, won, claim.size, claim.votes, verdict, mate=mate)
    return Ranking(
        [played, *beaten], tied=tuple(each.move for each in claim.motions if each.score == won.score)
    )


def _voice(me: Post, stake: Stake) -> Voice:
    value = stake.gain - stake.danger
    if stake.danger:
        words = "I object, as I would be mated" if me.kind == chess.KING else "I object, as I could be taken"
    elif figure(value) == "0":
        words = "It is all the same to me"
    else:
        words = "I would stand better" if value > 0 else "I would stand worse"
    return Voice(me.square, value, f"{me.title}: {words}: {figure(value)}")
