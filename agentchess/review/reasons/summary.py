"""An explanation in a few sentences, and what is said when no piece has a reason."""

import chess

from agentchess.review.judgement import score_text, seen_by
from agentchess.review.reasons.case import Case
from agentchess.review.reasons.consequences import keeps_material
from agentchess.review.reasons.geometry import king_of
from agentchess.review.reasons.probe import Outlook
from agentchess.review.reasons.reason import Reason, Verdict

Reasons = tuple[Reason, ...]

ABOUT_EQUAL = 40
"""In centipawns."""
PLIES_SHOWN = 5
VERDICTS: dict[Verdict, str] = {
    "best": "the best move",
    "good": "a good move",
    "inaccuracy": "an inaccuracy",
    "mistake": "a mistake",
    "blunder": "a blunder",
}


def summary(
    case: Case, verdict: Verdict, best: Outlook, reasons: Reasons, refutation: Reasons, missed: Reasons
) -> str:
    san, other = case.play.san(0), case.board.san(best.line[0])
    if verdict == "best":
        return told(reasons, san) or _nothing_to_show(case)
    if case.sound:
        close = best.centipawns - case.outlook.centipawns < ABOUT_EQUAL
        comparison = f"{other} is about as good." if close else better(other, missed, "stronger")
        if best.score.mate() and case.outlook.score.mate():
            comparison = f"{other} {'mates sooner' if best.centipawns > 0 else 'holds out longer'}."
        plain = f"{san} is {'a good move' if close else 'playable'}."
        return f"{told(reasons, san) or plain} {comparison}"
    opening = f"{san} is {VERDICTS[verdict]}."
    if verdict == "good":
        opening = f"{san} is not the best, though it hardly changes the chances."
    fault_found = fault(reasons, refutation, missed)
    return " ".join(filter(None, [opening, fault_found, better(other, missed)]))


def fault(reasons: Reasons, refutation: Reasons, missed: Reasons) -> str:
    """What is wrong with an error. To let a combination slip is fault enough, and `better` tells that."""
    if any(each.is_tactical for each in missed):
        return point(tuple(each for each in refutation if each.is_tactical or not each.line))
    answers = tuple(each for each in refutation if each.motif != "reply")
    conceded = [f"It {each.remark.partition(' ')[2]}" for each in reasons if each.motif == "concession"]
    return " ".join(filter(None, [*conceded, point(answers if conceded else refutation)]))


def told(reasons: Reasons, san: str) -> str:
    """The weightiest reason, the next unless it would say again what is won, and the opening's name."""
    remarks = [each.remark for each in reasons[:2]]
    if all(" wins " in remark for remark in remarks):
        del remarks[1:]
    remarks += [each.remark for each in reasons[2:] if each.motif == "opening"]
    return " ".join([*remarks[:1], *(going_on(remark, san) for remark in remarks[1:])])


def going_on(remark: str, san: str) -> str:
    return f"It{remark.removeprefix(san)}" if remark.startswith(f"{san} ") else remark


def plain_reply(case: Case, reply: Case, best: Outlook) -> Reason:
    """The refutation of a move that loses nothing at once."""
    before, now = seen_by(not reply.us, best.score), seen_by(reply.us, reply.outlook.score)
    claim = "[have|is] the best reply"
    if best.centipawns + reply.outlook.centipawns >= ABOUT_EQUAL:  # The verdict may be another search's.
        claim += ": no material is lost soon, but" if keeps_material(case.play) else ", and"
        claim += f" White's score goes from {score_text(before)} to {score_text(now)}"
    return reply.reason("reply", 0, claim, line=reply.play.moves[:PLIES_SHOWN])


def drawn(case: Case, how: str) -> Reason:
    """The refutation of a move that ends the game."""
    king = king_of(case.after, not case.us)
    if how == "stalemate":
        said = "I have no move, and am not in check: it is stalemate.", "It is stalemate, and a draw."
        return Reason(king, "stalemate", (king,), (), *said, ply=0)
    said = f"I am safe: the game is drawn by {how}.", f"The game is drawn by {how}."
    return Reason(king, "draw", (king,), (), *said, ply=0)


def better(san: str, missed: Reasons, word: str = "better") -> str:
    return f"{san} is {word}. {going_on(point(missed), san)}".strip()


def point(reasons: Reasons) -> str:
    """One remark: the first that says what comes of the move."""
    results = (each for each in reasons if each.is_tactical and (each.mate or " wins " in each.remark))
    return next(results, reasons[0]).remark if reasons else ""


def _nothing_to_show(case: Case) -> str:
    san, rival, mate = case.play.san(0), case.runner_up, case.outlook.score.mate()
    if mate and mate < 0:
        return f"{san} holds out longest, but {chess.COLOR_NAMES[case.us].capitalize()} is mated by force."
    if rival is None:
        return f"{san} is the only legal move."
    other = case.board.san(rival.line[0])
    if case.outlook.centipawns - rival.centipawns < ABOUT_EQUAL:
        return f"Nothing is forced here: {san} and {other} are about equal."
    return f"{san} scores above the next move, {other}, though no short line shows why."
