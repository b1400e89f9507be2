"""Writes a review into a copy of its game.

Every remark is signed, so that the next review can replace it and leave what people wrote alone.
"""

import operator
import re
from itertools import zip_longest

import chess
import chess.pgn

from agentchess.chess.formats.pgn.tree import subtree
from agentchess.core.support.errors import InputError
from agentchess.review.accuracy import accuracy
from agentchess.review.judgement import Judgement, Praise, score_text
from agentchess.review.remarks import remark
from agentchess.review.review import MoveReview, Review
from agentchess.review.stored import NewerReview, commands, stored_review, without_commands

LINE_PLIES = 8
SIGNS: dict[Judgement, str] = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}
PRAISE_SIGNS: dict[Praise, str] = {"only move": "!", "sacrifice": "!!"}

_NAGS = {"!": 1, "?": 2, "!!": 3, "??": 4, "?!": 6}
_MOVE_NAGS = set(range(1, 7))
_VERDICT = re.compile(
    r"AgentChess: (?:inaccuracy|mistake|blunder|only move|sacrifice)"
    r"(?: \(([?!]{1,2})\))?(?:, \S+ was better)?\."
)
_LINE_END = re.compile(r"AgentChess: [-+#\d.]+")
_REASON = re.compile(r'AgentChess says: "[^"]*"')
_EVAL = re.compile(r"\[%eval\s[^\[\]]*\]")
_OUR_EVAL = re.compile(r"\[%eval (?:-?\d+\.\d\d|#-?\d+)\]")
_SHALLOW = "AgentChess: reviewed without a search."


def annotated(game: chess.pgn.Game, review: Review) -> chess.pgn.Game:
    """A copy with an `[%eval]` for each move, a mark, the reason and a better line for each error, and the
    whole review for `review_in` to read.

    An earlier review of those moves is replaced, unless it is deeper. Evaluations that may be another
    program's become `[%oldeval]`. All other annotations are kept.
    """
    copy, earlier = _copy(game), _earlier(game)
    review = review.as_far_as(game.mainline_moves())
    if review.borrowed or not review.moves:  # One that was read from evaluations has nothing to add to them.
        return copy
    review = deepest(earlier, review) if earlier else review
    board, nodes = copy.board(), list(copy.mainline())
    ours = len(earlier.moves) if earlier else len(nodes) * _has_remark(game, re.compile(_SHALLOW))
    _remove_data(copy)
    for node, reviewed in zip(nodes, review.moves, strict=False):
        evaluation = f"[%eval {score_text(reviewed.after).removeprefix('+')}]"
        _set_evaluation_aside(node, evaluation, was_reviewed=reviewed.ply <= ours)
        _forget_earlier_review(node)
        if reviewed.after.mate() != 0:  # PGN has no evaluation for a mate on the board.
            node.comments.insert(0, evaluation)
        if review.shallow and node.parent is copy:
            node.comments.append(_SHALLOW)
        if reviewed.judgement and reviewed.best:
            _mark(node, reviewed, f", {board.san(reviewed.best)} was better")
            _add_better_line(node.parent, reviewed)
        elif reviewed.praise:
            _mark(node, reviewed, "")
        if words := remark(reviewed):
            node.comments.append(f'AgentChess says: "{words}"')
        board.push(node.move)
    for before, command in commands(copy, review).items():
        nodes[before].comments.append(command)
    is_whole = len(review.moves) == len(nodes) and not review.shallow
    _tag_accuracy(copy, review if is_whole else None, bool(earlier))
    return copy


def for_people(game: chess.pgn.Game) -> chess.pgn.Game:
    """A copy with all that a reader sees of a review, and without the data that only `review_in` reads."""
    copy = _copy(game)
    _remove_data(copy)
    return copy


def sign(reviewed: MoveReview) -> str:
    if reviewed.judgement:
        return SIGNS[reviewed.judgement]
    return PRAISE_SIGNS[reviewed.praise] if reviewed.praise else ""


def deepest(earlier: Review, later: Review) -> Review:
    """For each move, the deeper of its reviews. The two are of one game, but one may stop sooner."""
    moves = [
        old if new is None or (old is not None and old.effort > new.effort) else new
        for old, new in zip_longest(earlier.moves, later.moves)
    ]
    for review in later, earlier:
        if len(review.moves) == len(moves) and all(map(operator.is_, review.moves, moves)):
            return review
    evaluations = [moves[0].before, *(each.after for each in moves)]
    return Review(evaluations, moves, earlier.shallow and later.shallow)


def is_deepest(game: chess.pgn.Game, review: Review) -> bool:
    """Whether the review would replace any that the game has."""
    return (earlier := _earlier(game)) is None or earlier.effort <= review.effort


def _earlier(game: chess.pgn.Game) -> Review | None:
    try:
        return stored_review(game)
    except NewerReview as error:
        raise InputError(f"{error}, and may be deeper: it is not replaced") from None
    except InputError:
        return None


def _tag_accuracy(game: chess.pgn.Game, whole: Review | None, was_reviewed: bool) -> None:
    """Another program's tags stay. Bare moves get none, as a tag would change where their game ends."""
    if game.headers["White"] == game.headers["Black"] == "?":
        return
    for color, tag in (chess.WHITE, "WhiteAccuracy"), (chess.BLACK, "BlackAccuracy"):
        if was_reviewed:
            game.headers.pop(tag, None)
        if whole and (figure := accuracy(whole, color)) is not None:
            game.headers.setdefault(tag, f"{figure:.1f}")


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
            added.starting_nags = set(child.starting_nags)
            pending.append((child, added))
    return copy


def _remove_data(game: chess.pgn.Game) -> None:
    for node in subtree(game):
        node.comments = without_commands(node.comments)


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
    for mark in _VERDICT.findall(" ".join(node.comments)):
        node.nags.discard(_NAGS.get(mark))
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


def _mark(node: chess.pgn.ChildNode, reviewed: MoveReview, rest: str) -> None:
    # An annotator's own mark stands. The remark repeats the sign only if the mark is ours to take back.
    mark = ""
    if not node.nags & _MOVE_NAGS:
        node.nags.add(_NAGS[sign(reviewed)])
        mark = f" ({sign(reviewed)})"
    node.comments.append(f"AgentChess: {reviewed.judgement or reviewed.praise}{mark}{rest}.")


def _add_better_line(parent: chess.pgn.GameNode, reviewed: MoveReview) -> None:
    line = reviewed.best_line[:LINE_PLIES]
    if line and not parent.has_variation(line[0]):
        parent.add_line(line).comments = [f"AgentChess: {score_text(reviewed.before)}"]
