"""Writes a review into a copy of its game.

Every remark is signed, so that the next review can replace it and leave what people wrote alone.
"""

import re

import chess
import chess.pgn

from agentchess.review.judgement import Judgement, score_text
from agentchess.review.reasons.reason import Why
from agentchess.review.reasons.summary import better, fault, told
from agentchess.review.reviewer import MoveReview, Review

LINE_PLIES = 8
SIGNS: dict[Judgement, str] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}

_NAGS = {"?!": chess.pgn.NAG_DUBIOUS_MOVE, "?": chess.pgn.NAG_MISTAKE, "??": chess.pgn.NAG_BLUNDER}
_MOVE_NAGS = set(range(1, 7))
_VERDICT = re.compile(r"AgentChess: (?:inaccuracy|mistake|blunder)(?: \((\?[?!]?)\))?, \S+ was better\.")
_LINE_END = re.compile(r"AgentChess: [-+#\d.]+")
_REASON = re.compile(r'AgentChess says: "[^"]*"')
_EVAL = re.compile(r"\[%eval\s[^\[\]]*\]")
_OUR_EVAL = re.compile(r"\[%eval (?:-?\d+\.\d\d|#-?\d+)\]")
_SHALLOW = "AgentChess: reviewed without a search."


def annotated(game: chess.pgn.Game, review: Review) -> chess.pgn.Game:
    """A copy with an `[%eval]` for each move, and a mark, the reason and a better line for each error.

    Earlier reviews of those moves are replaced, and another program's evaluation becomes an `[%oldeval]`.
    All other annotations are kept.
    """
    copy = _copy(game)
    board = copy.board()
    was_reviewed = _has_remark(game, _VERDICT) or _has_remark(game, re.compile(_SHALLOW))
    for node, reviewed in zip(list(copy.mainline()), review.moves, strict=False):
        if node.move != reviewed.move:
            raise ValueError("the review is of another game")
        evaluation = f"[%eval {score_text(reviewed.after).removeprefix('+')}]"
        _set_evaluation_aside(node, evaluation, was_reviewed)
        _forget_earlier_review(node)
        if reviewed.after.mate() != 0:  # PGN has no evaluation for a mate on the board.
            node.comments.insert(0, evaluation)
        if review.shallow and node.parent is copy:
            node.comments.append(_SHALLOW)
        if reviewed.judgement and reviewed.best:
            _mark(node, reviewed.judgement, board.san(reviewed.best))
            _add_better_line(node.parent, reviewed)
        if words := remark(reviewed):
            node.comments.append(f'AgentChess says: "{words}"')
        board.push(node.move)
    return copy


def remark(reviewed: MoveReview) -> str:
    """What an annotator would write: why an error is one, or the point of a combination."""
    if (why := reviewed.why) is None:
        return ""
    if reviewed.judgement:
        return " ".join(filter(None, [fault(why.reasons, why.refutation, why.missed), _missed(why)]))
    is_point = any(each.is_tactical and each.motif != "material" and each.mate != 1 for each in why.reasons)
    return told(why.reasons, reviewed.san) if is_point else ""


def _missed(why: Why) -> str:
    return better(why.board.san(why.best), why.missed) if why.missed else ""


def has_searched_evaluations(game: chess.pgn.Game) -> bool:
    """Whether it has evaluations, other than those of a mind that does not search."""
    return _has_remark(game, _EVAL) and not _has_remark(game, re.compile(_SHALLOW))


def _has_remark(game: chess.pgn.Game, pattern: re.Pattern[str]) -> bool:
    return any(pattern.search(comment) for node in game.mainline() for comment in node.comments)


def _copy(game: chess.pgn.Game) -> chess.pgn.Game:
    # copy.deepcopy recurses once for each ply, which a long game does not survive.
    copy = chess.pgn.Game(game.headers)
    pending: list[tuple[chess.pgn.GameNode, chess.pgn.GameNode]] = [(game, copy)]
    while pending:
        original, twin = pending.pop()
        twin.comments = list(original.comments)
        for child in original.variations:
            added = twin.add_variation(child.move, nags=child.nags)
            added.starting_comments = list(child.starting_comments)
            pending.append((child, added))
    return copy


def _set_evaluation_aside(node: chess.pgn.ChildNode, evaluation: str, was_reviewed: bool) -> None:
    """Evaluations are not signed, so one that may be another program's is kept, under another name."""
    if any("[%oldeval" in comment for comment in node.comments):
        return
    for index, comment in enumerate(node.comments):
        is_ours = index == 0 and (comment == evaluation or (was_reviewed and _OUR_EVAL.fullmatch(comment)))
        if not is_ours and not _is_variation(comment):
            node.comments[index] = _EVAL.sub(lambda found: "[%old" + found[0][2:], comment)


def _is_variation(comment: str) -> bool:
    """One that cannot be played is kept as a comment, and what it says is not about this move."""
    return comment.startswith("(") and comment.endswith(")")


def _forget_earlier_review(node: chess.pgn.ChildNode) -> None:
    for sign in _VERDICT.findall(" ".join(node.comments)):
        node.nags.discard(_NAGS.get(sign))
    comments = (each if _is_variation(each) else _unsigned(each) for each in node.comments)
    node.comments = [comment for comment in comments if comment]
    for rival in node.parent.variations[1:]:
        if _is_untouched_better_line(rival):
            node.parent.remove_variation(rival)


def _unsigned(comment: str) -> str:
    for ours in _EVAL, _VERDICT, _REASON:
        comment = ours.sub("", comment)
    return comment.replace(_SHALLOW, "").strip()


def _is_untouched_better_line(first: chess.pgn.ChildNode) -> bool:
    *steps, last = nodes = [first, *first.mainline()]
    return (
        bool(_LINE_END.fullmatch(" ".join(last.comments)))
        and not any(step.comments or len(step.variations) > 1 for step in steps)
        and not any(node.nags or node.starting_comments for node in nodes)
    )


def _mark(node: chess.pgn.ChildNode, judgement: Judgement, best: str) -> None:
    # An annotator's own mark stands. The remark repeats the sign only if the mark is ours to take back.
    sign = ""
    if not node.nags & _MOVE_NAGS:
        node.nags.add(_NAGS[SIGNS[judgement]])
        sign = f" ({SIGNS[judgement]})"
    node.comments.append(f"AgentChess: {judgement}{sign}, {best} was better.")


def _add_better_line(parent: chess.pgn.GameNode, reviewed: MoveReview) -> None:
    line = reviewed.best_line[:LINE_PLIES]
    if line and not parent.has_variation(line[0]):
        parent.add_line(line).comments = [f"AgentChess: {score_text(reviewed.before)}"]
