"""What an annotator would write beside a move."""

from agentchess.review.reasons.summary import better, fault, told
from agentchess.review.review import MoveReview


def remark(reviewed: MoveReview) -> str:
    """Why an error is one, why a move is praised, or the point of a combination."""
    if (why := reviewed.why) is None:
        return praise_text(reviewed)
    if reviewed.judgement:
        missed = better(why.board.san(why.best), why.missed) if why.missed else ""
        return " ".join(filter(None, [fault(why.reasons, why.refutation, why.missed), missed]))
    if reviewed.praise:
        return f"{praise_text(reviewed)} {told(why.reasons, reviewed.san)}".strip()
    is_point = any(each.is_tactical and each.motif != "material" and each.mate != 1 for each in why.reasons)
    return told(why.reasons, reviewed.san) if is_point else ""


def praise_text(reviewed: MoveReview) -> str:
    if reviewed.praise == "only move":
        return f"The only move that {'keeps the advantage' if reviewed.chances[1] >= 0.6 else 'holds'}."
    return "A sound sacrifice." if reviewed.praise else ""
