"""What an annotator adds to a move: words, marks and arrows, as PGN holds them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import chess
import chess.pgn
from chess.pgn import ChildNode, GameNode

from agentchess.chess.formats.fen import find_fen
from agentchess.chess.formats.pgn.export import comment_text
from agentchess.chess.formats.pgn.tokens import PARAGRAPH

COLORS = ("green", "red", "blue", "yellow")
Arrows = dict[tuple[chess.Square, chess.Square], str]
"""The colour of each, by its two ends. Where those are the same, it is a circle."""

_COMMAND = re.compile(r"\[%[^\[\]]*\]")


class Mark(NamedTuple):
    sign: str
    meaning: str


MOVE_MARKS = {
    3: Mark("!!", "Brilliant move"),
    1: Mark("!", "Good move"),
    5: Mark("!?", "Interesting move"),
    6: Mark("?!", "Dubious move"),
    2: Mark("?", "Mistake"),
    4: Mark("??", "Blunder"),
}
POSITION_MARKS = {
    18: Mark("+−", "White is winning"),
    16: Mark("+/−", "White is better"),
    14: Mark("+=", "White is slightly better"),
    10: Mark("=", "Equal"),
    13: Mark("∞", "Unclear"),
    15: Mark("=+", "Black is slightly better"),
    17: Mark("−/+", "Black is better"),
    19: Mark("−+", "Black is winning"),
}
OTHER_MARKS = {
    7: Mark("□", "Only move"),
    146: Mark("N", "Novelty"),
    22: Mark("⊙", "Zugzwang"),
    32: Mark("↑↑", "Development"),
    36: Mark("↑", "Initiative"),
    40: Mark("→", "Attack"),
    132: Mark("←→", "Counterplay"),
    44: Mark("=∞", "Compensation"),
    138: Mark("⊕", "Time trouble"),
    140: Mark("Δ", "With the idea"),
}
MARKS = MOVE_MARKS | POSITION_MARKS | OTHER_MARKS | {142: Mark("≥", "Better is")}
# PGN has more numbers than signs: a second one for Black, and finer shades.
_SAME_SIGN = {8: 7, 11: 10, 12: 10, 20: 18, 21: 19} | {nag + 1: nag for nag in (22, 32, 36, 40, 44, 132, 138)}


def marks_of(nags: set[int]) -> dict[int, Mark]:
    """In the order in which they are written."""
    known = sorted({_SAME_SIGN.get(nag, nag) for nag in nags})
    return {nag: MARKS.get(nag) or Mark(f"${nag}", f"Mark {nag}") for nag in known}


def signs_of(nags: set[int]) -> str:
    """What follows the move, such as `!? +=`."""
    return "".join(
        mark.sign if nag in MOVE_MARKS else f" {mark.sign}" for nag, mark in marks_of(nags).items()
    )


def toggle_mark(node: GameNode, nag: int) -> None:
    """A move has one mark of its own at most, and one for the position."""
    rivals = next((kind for kind in (MOVE_MARKS, POSITION_MARKS) if nag in kind), {nag})
    had = nag in marks_of(node.nags)
    node.nags = {each for each in node.nags if _SAME_SIGN.get(each, each) not in rivals}
    if not had:
        node.nags.add(nag)


def words_of(comments: list[str]) -> str:
    """What they say, without commands such as [%clk 0:01:00]."""
    text = " ".join(_COMMAND.sub(" ", each) for each in comments)
    return PARAGRAPH.join(filter(None, (" ".join(each.split()) for each in text.split(PARAGRAPH))))


def introduction_to(node: GameNode) -> str:
    """What is said before the first move of a variation."""
    return words_of(node.starting_comments) if isinstance(node, ChildNode) else ""


def comment_on(node: GameNode) -> str:
    return PARAGRAPH.join(filter(None, [introduction_to(node), words_of(node.comments)]))


def is_annotated(record: GameNode) -> bool:
    """Whether a person has written about its first position or its main line."""
    said = (words_of([each]) for node in (record, *record.mainline()) for each in node.comments)
    return any(len(words.split()) > 7 and not words.startswith("AgentChess") for words in said)


def with_words(comments: list[str], text: str) -> list[str]:
    """The comments with these words in the place of theirs. Their commands stay, and the text makes none."""
    text = comment_text(re.sub(r"[\r\n]+", PARAGRAPH, text).replace("[%", "[ %"))
    if (fen := find_fen(text)) and re.fullmatch(r"(?i)(fen[\s:=]*)?", text.replace(fen[0], "")):
        text = f'"{text}"'  # Before the first move, it would be read as the game's first position.
    commands = ["".join(_COMMAND.findall(each)) if words_of([each]) else each for each in comments]
    return [each for each in (text, *commands) if each]


def arrows_of(node: GameNode) -> Arrows:
    return {(arrow.tail, arrow.head): arrow.color for arrow in node.arrows()}


def toggled(
    arrows: Mapping[tuple[int, int], str], tail: chess.Square, head: chess.Square, color: str
) -> Arrows:
    """Drawing an arrow again in its colour rubs it out."""
    others = {ends: each for ends, each in arrows.items() if ends != (tail, head)}
    return others if arrows.get((tail, head)) == color else others | {(tail, head): color}


def set_arrows(node: GameNode, arrows: Arrows) -> None:
    node.set_arrows(chess.pgn.Arrow(tail, head, color=color) for (tail, head), color in arrows.items())
