"""A move, how much its piece desires it, and what the other pieces wanted instead."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import chess

from agentchess.chess.army.explanation import Explanation, Voice, figure
from agentchess.chess.army.post import Post, effect_of
from agentchess.chess.army.ranking import Candidate
from agentchess.chess.minds.rules.piece import Desires
from agentchess.core.rules.reasoner import STAY, Preference

CHOSEN = {
    "score": "the keenest legal move is played",
    "random": "the piece that moves is drawn by lot",
    "hierarchy": "the highest rank that wants to move goes first",
}


@dataclass(frozen=True)
class DesiredMove(Candidate):
    """Its score is the desire for the move, less the same piece's desire to stay."""

    piece: Post
    choose: str
    replies: Mapping[Post, Desires] = field(repr=False)

    @property
    def forced(self) -> bool:
        """Whether the piece would rather stay."""
        return self.score <= 0

    def reasons(self) -> dict[str, Any]:
        said = self.replies[self.piece]
        preferences = [
            {"rule": each.rule, "preference": each.kind, "amount": round(each.amount, 6), "why": each.why}
            for each in _about(said, self.move.uci())
        ]
        desire = said.moves[self.move]
        return {"desire": desire, "stay": said.stay, "forced": self.forced, "preferences": preferences}

    def explain(self, board: chess.Board) -> Explanation:
        said, effect = self.replies[self.piece], effect_of(board, self.move)
        desire, stay = figure(said.moves[self.move]), figure(said.stay)
        how = "it would rather stay, and moves only if forced" if self.forced else CHOSEN[self.choose]
        mover = self.piece.after(effect)
        voices = [Voice(mover.square, self.score, f"{mover.title}: {_motives(said, self.move.uci())}")]
        voices += [
            _bystander(me.after(effect), reply) for me, reply in self.replies.items() if me != self.piece
        ]
        return Explanation(
            f"desire {desire} − staying {stay} = {figure(self.score)}; {how}",
            {"desire": desire, "stay": stay},
            tuple(voices),
        )


def _bystander(me: Post, said: Desires) -> Voice:
    if not said.moves:
        return Voice(me.square, 0, f"{me.title}: I cannot move")
    best = max(said.moves, key=said.moves.__getitem__)
    keenness = said.moves[best] - said.stay
    if keenness > 0:
        words = f"I would go to {chess.square_name(best.to_square)}: {_motives(said, best.uci())}"
    else:
        words = f"I abstain: {_motives(said, STAY) if said.stay > 0 else 'no move appeals to me'}"
    return Voice(me.square, keenness, f"{me.title}: {words}")


def _motives(said: Desires, move: str) -> str:
    motives = [f"{each.why} ({each.kind} {_signed(each.amount)})" for each in _about(said, move)]
    return "; ".join(motives) or "no rule has anything to say"


def _about(said: Desires, move: str) -> list[Preference]:
    """The strongest first."""
    about = [each for each in said.preferences if each.move == move and each.amount]
    return sorted(about, key=lambda each: -abs(each.amount))


def _signed(amount: float) -> str:
    return ("+" if amount > 0 else "−") + figure(abs(amount), 2 if abs(amount) >= 0.01 else 4)
