"""A hint's three steps in words: the idea, the piece and the move."""

from agentchess.review.reasons.geometry import offered
from agentchess.review.reasons.reason import Why
from agentchess.review.reasons.words import number, the_one_on

STEPS = "The idea", "The piece", "The move"

MATES = {
    "mate": "",
    "backRankMate": " Look at the back rank.",
    "smotheredMate": " The king is shut in by its own men.",
}
IDEAS = {
    "hangingPiece": "Something is not defended.",
    "trappedPiece": "An enemy piece is short of safe squares.",
    "fork": "Look for a fork: two things attacked at once.",
    "skewer": "Look for a skewer: two enemy pieces on one line.",
    "discoveredAttack": "One of your pieces stands in front of another. Look for a discovered attack.",
    "doubleCheck": "Look for a double check.",
    "pin": "Make a pin, or use one.",
    "deflection": "A defender can be drawn away from its duty.",
    "overloading": "An enemy piece has two duties, and cannot do both.",
    "capturingDefender": "Remove a defender.",
    "attraction": "An enemy piece can be lured to a bad square.",
    "sacrifice": "Be ready to give up material.",
    "promotion": "Think about promotion.",
    "advancedPawn": "Think about promotion.",
    "material": "You can win material. Look at checks, captures and threats.",
    "threat": "Make a threat.",
    "defensiveMove": "Your opponent has a threat. Find it first.",
    "attack": "Go after a weak enemy man.",
    "recapture": "There is something to take back.",
    "capture": "Look at your captures.",
    "trade": "An exchange would suit you.",
    "outOfCheck": "Compare the ways out of check.",
    "forcedMove": "You have only one legal move.",
    "development": "Bring out a piece.",
    "centre": "Fight for the centre.",
    "preparation": "Prepare the way for another move.",
    "pawnBreak": "Challenge the enemy pawns.",
    "kingSafety": "Make your king safer.",
    "openFile": "There is a file to use.",
    "seventhRank": "Get in among the enemy pawns, on their own rank.",
    "outpost": "There is a square from which no pawn could drive you.",
    "blockade": "An enemy pawn has to be stopped.",
    "passedPawn": "Think about passed pawns.",
    "kingAttack": "Bring more force against the king.",
    "activity": "One of your pieces could stand better.",
    "activeKing": "Even the king has work to do.",
    "ruleOfTheSquare": "Count the moves: can the king catch the pawn?",
    "opposition": "Think about the opposition.",
    "zugzwang": "Your opponent would rather not have to move.",
    "stalemate": "Stalemate can save you.",
    "perpetualCheck": "Checks can save you.",
}


def hint_steps(why: Why) -> tuple[str, str, str]:
    """For the move that `why` explains. The first step names no square."""
    piece = f"Move {the_one_on(why.board, why.move.from_square)}."
    return _idea(why), piece, f"{why.board.san(why.move)}."


def _idea(why: Why) -> str:
    motifs = [reason.motif for reason in why.reasons]
    means = next((IDEAS[motif] for motif in motifs if motif in IDEAS), "")
    if (moves := why.score.mate() or 0) > 0:
        pattern = next((MATES[motif] for motif in motifs if MATES.get(motif)), "")
        tactic = next((IDEAS[r.motif] for r in why.reasons if r.is_tactical and r.motif in IDEAS), "")
        return f"There is a mate in {number(moves)}.{pattern} {tactic}".strip()
    if not any(reason.is_tactical for reason in why.reasons) and offered(why.board, why.move) > 1:
        return IDEAS["sacrifice"]
    if means:
        return means
    if "opening" in motifs:
        return "Play as the opening asks: the centre, your pieces, your king."
    return "There is no tactic to find. Ask which of your men could do more."
