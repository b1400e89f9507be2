"""The actors' part: each piece looks for its own share in a move, and the supervisor weighs their answers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from agentchess.chess.army.post import Post
from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind, Members, TeamMind
from agentchess.core.actors.rounds import Rounds
from agentchess.review.reasons import (
    attacks,
    concessions,
    defenders,
    endgames,
    mates,
    pawns,
    positional,
    threats,
)
from agentchess.review.reasons.case import QUOTED, Case
from agentchess.review.reasons.combination import Combination
from agentchess.review.reasons.reason import IF_NOTHING_ELSE, TACTICAL, Reason

MOST_REASONS = 3
SIDE_LINE = TACTICAL - 1
LATEST = 6
"""A motif at a later ply is too far off to be the point of the first move."""
SELF_EVIDENT = "hangingPiece", "promotion", "advancedPawn"

Tactic = Callable[[Case, Combination, int], Reason | None]

ENDINGS: tuple[Tactic, ...] = (
    mates.mate,
    mates.back_rank_mate,
    mates.smothered_mate,
    attacks.promotion,
    attacks.material,
)
"""For each of a piece's moves in a combination: what comes of it."""
TACTICS: tuple[Tactic, ...] = (
    attacks.hanging_piece,
    attacks.fork,
    attacks.skewer,
    attacks.discovered_attack,
    attacks.double_check,
    attacks.trapped_piece,
    defenders.pin,
    defenders.pinned_defender,
    defenders.deflection,
    defenders.attraction,
    defenders.capturing_defender,
)
"""For those of them that are essential: how it is done."""
IDEAS: tuple[Callable[[Case], Reason | None], ...] = (
    threats.threat_made,
    threats.threat_met,
    threats.recapture,
    threats.out_of_check,
    endgames.rule_of_the_square,
    endgames.opposition,
    endgames.zugzwang,
    endgames.stalemate,
    endgames.perpetual_check,
    positional.opening,
    positional.capture,
    concessions.concession,
)
"""For the piece that moves first."""
QUIET: tuple[Callable[[Case], Reason | None], ...] = (
    threats.protection,
    threats.pursuit,
    positional.development,
    positional.castling,
    pawns.escape_square,
    positional.open_file,
    positional.outpost,
    positional.blockade,
    positional.trade,
    positional.offer,
    positional.active_king,
    positional.activity,
    pawns.passed_pawn,
    pawns.centre,
    pawns.pawn_break,
    pawns.preparation,
    pawns.opens_bishop,
)
"""For that piece too, if its move is sound and wins nothing."""


@dataclass(frozen=True)
class WhatIsYourPart(Message):
    """To every piece: this is the line that we expect. The case can search, so it stays in this process."""

    phase = "reasons"

    case: Case

    def content(self) -> dict[str, Any]:
        return self.case.content()


@dataclass(frozen=True)
class Reasons(Message):
    reasons: tuple[Reason, ...]

    def content(self) -> dict[str, Any]:
        return {"reasons": [reason.to_dict() for reason in self.reasons]}


class ExplainingPiece(MemberMind[Post]):
    def answer(self, question: Message) -> Message:
        assert isinstance(question, WhatIsYourPart)
        return Reasons(tuple(filter(None, self._look(question.case))))

    def _look(self, case: Case) -> Iterator[Reason | None]:
        yield from self._tactics(case)
        if (accepted := case.accepted) and accepted.combination:
            yield from (_if_taken(each, accepted) for each in self._tactics(accepted) if each)
        if case.move.from_square == self.me.square:
            yield from (idea(case) for idea in IDEAS)
            if case.sound and not case.combination:
                yield from (idea(case) for idea in QUIET)

    def _tactics(self, case: Case) -> Iterator[Reason | None]:
        play, found = case.play, case.combination
        for ply in range(0, found.end if found else 1, 2):
            if play.origin(play.moves[ply].from_square, ply) != self.me.square:
                continue
            if found:
                yield from (ending(case, found, ply) for ending in ENDINGS)
            if ply <= LATEST and (not found or found.mate or case.is_essential(ply)):
                yield from (tactic(case, found, ply) for tactic in TACTICS if found)
                yield defenders.sacrifice(case, ply)


def _if_taken(reason: Reason, accepted: Case) -> Reason | None:
    """Why the offer cannot be accepted. It is not the main line, so it comes after all that is."""
    if reason.weight < TACTICAL + 20 or reason.ply > QUOTED + 1:
        return None
    if reason.motif in ("mate", "sacrifice", *SELF_EVIDENT):  # These do not say why it works.
        return None
    sentence, remark = (
        f"If {words.removeprefix('After ')}"
        if reason.ply > 1
        else f"If {accepted.play.san(1)} follows, {words}"
        for words in (reason.sentence, reason.remark)
    )
    return replace(reason, sentence=sentence, remark=remark, weight=SIDE_LINE + reason.weight / 100)


@dataclass
class Explaining(TeamMind):
    def recruit(self, me: Post) -> ExplainingPiece:
        return ExplainingPiece(me)

    def deliberate(self, members: Members[Post], case: Case, /) -> Rounds[Reasons]:
        replies = yield members.ask_all(WhatIsYourPart(case))
        return Reasons(weightiest(reason for reply in replies.values() for reason in reply.reasons))


def weightiest(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    """One of each motif, leaving out those that add nothing to the weightier ones."""
    kept: dict[str, Reason] = {}
    for reason in sorted(reasons, key=lambda reason: -reason.weight):
        if _adds_to(reason, kept.values()):
            kept.setdefault(reason.motif, reason)
    return tuple(kept.values())[:MOST_REASONS]


def _adds_to(reason: Reason, weightier: Iterable[Reason]) -> bool:
    if reason.motif == "material":
        return not any(" win " in each.sentence or each.motif in SELF_EVIDENT for each in weightier)
    if reason.motif in ("outOfCheck", "defensiveMove") and not reason.mate:
        return all(each.motif != "recapture" for each in weightier)
    if reason.motif == "attack":
        return all(each.motif != "threat" for each in weightier)
    if reason.motif in ("activity", "activeKing", "capture"):
        return not any(weightier)
    if SIDE_LINE <= reason.weight < TACTICAL and any(
        SIDE_LINE <= each.weight < TACTICAL for each in weightier
    ):
        return False  # One side line is enough.
    if SIDE_LINE <= reason.weight <= IF_NOTHING_ELSE:
        return not any(each.weight > TACTICAL and each.motif != "mate" for each in weightier)
    return True
