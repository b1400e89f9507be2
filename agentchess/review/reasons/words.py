"""Pieces, material and lists in English."""

import re
from collections import Counter
from collections.abc import Iterable

import chess

from agentchess.chess.values import VALUES
from agentchess.review.reasons.combination import Combination
from agentchess.review.reasons.geometry import kind_at

NUMBERS = "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"
_PERSON = re.compile(r"\[(?:([^\[\]|]*)\|)?([^\[\]|]*)\]")


def first_person(claim: str) -> str:
    """A claim has both persons in it: `fork[s]`, `[am|is]`."""
    return _PERSON.sub(lambda found: found[1] or "", claim)


def third_person(claim: str) -> str:
    return _PERSON.sub(lambda found: found[2], claim)


def number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def the(board: chess.Board, square: chess.Square) -> str:
    return f"the {chess.piece_name(kind_at(board, square))}"


def the_one_on(board: chess.Board, square: chess.Square) -> str:
    """With its square, unless it is a king or a queen."""
    named = the(board, square)
    return named if kind_at(board, square) >= chess.QUEEN else f"{named} on {chess.square_name(square)}"


def all_of(board: chess.Board, squares: Iterable[chess.Square]) -> str:
    """Such as `the king and two rooks`."""
    return _several(Counter(kind_at(board, square) for square in squares), "the")


def file_name(square: chess.Square) -> str:
    return f"{chess.FILE_NAMES[chess.square_file(square)]}-file"


def prize(found: Combination) -> str:
    """What a combination wins: `the rook`, `two pawns`, `the queen for a knight`."""
    play = found.play
    won, lost = (
        Counter(kind for ply in range(side, found.settled, 2) if (kind := play.victim(ply)))
        for side in (0, 1)
    )
    for ply, move in enumerate(play.moves[: found.settled]):
        if move.promotion:
            fall = play.fall(move.to_square, ply + 1)
            if fall is None or fall >= found.settled:
                return "material" if ply % 2 else f"a new {chess.piece_name(move.promotion)}"
            # A new queen that is taken at once costs only a pawn.
            (won if ply % 2 else lost).update({move.promotion: -1, chess.PAWN: 1})
    is_noticed = play.just_lost != chess.PAWN or max(won, default=0) <= chess.PAWN
    if play.just_lost and is_noticed and found.gain > play.owed:
        lost[play.just_lost] += 1
    won, lost = won - lost, lost - won
    for ours, theirs in (chess.KNIGHT, chess.BISHOP), (chess.BISHOP, chess.KNIGHT):
        traded = min(won[ours], lost[theirs])
        won, lost = won - Counter({ours: traded}), lost - Counter({theirs: traded})
    if max(won, default=chess.PAWN) > chess.PAWN:
        del won[chess.PAWN]
    if not won or _value(won) <= _value(lost) or _value(won) - _value(lost) > found.gain + 1:
        return "material"
    spoils = _several(won, "a" if chess.PAWN in won else "the")
    return f"{spoils} for {_several(lost, 'a')}" if lost else spoils


def mate_in(moves: int) -> str:
    return "mate" if moves == 1 else f"mate in {number(moves)}"


def wins(found: Combination, what: str = "") -> str:
    """What only makes up for a loss is won back."""
    is_owed = found.gain <= found.play.owed or found.play.lead + found.gain == 0
    return f"[win|wins] {'back ' * is_owed}{what or prize(found)}"


def and_wins(found: Combination) -> str:
    """The end of a claim that says what comes of it."""
    return ", and mate follows" if found.mate else f", and {wins(found)}"


def _value(kinds: Counter[chess.PieceType]) -> int:
    return sum(VALUES[kind] * count for kind, count in kinds.items())


def _several(kinds: Counter[chess.PieceType], article: str) -> str:
    names = ((chess.piece_name(kind), kinds[kind]) for kind in sorted(kinds, reverse=True))
    return listed(f"{article} {name}" if count == 1 else f"{number(count)} {name}s" for name, count in names)


def title(board: chess.Board, square: chess.Square) -> str:
    """Such as `Knight d5`."""
    return f"{chess.piece_name(kind_at(board, square)).capitalize()} {chess.square_name(square)}"
