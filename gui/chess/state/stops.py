"""The stops of the tour. The tests hold each to what its words say."""

from dataclasses import dataclass

from ...toolkit.tour import Stop


@dataclass(frozen=True)
class MindStop(Stop):
    """A mind's decision in a position."""

    mind: str
    fen: str
    messages: bool = False


FORK = "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/6K1 w - - 0 1"
BAIT = "3r2k1/5ppp/1n6/8/8/8/5PPP/1R4K1 w - - 0 1"

STOPS = (
    MindStop(
        "classic: a piece has an opinion",
        "Each piece is an agent, which says what a move would mean for itself. After Nc7+ the knight "
        "attacks the king, and says 17. No other piece cares, but the mean opinion is the highest of any "
        "move.",
        "classic",
        FORK,
    ),
    MindStop(
        "The agents only send messages",
        "The supervisor asks every piece for its moves, then for its opinions of them all. Down steps "
        "through the phases. Click a piece to follow it.",
        "classic",
        FORK,
        messages=True,
    ),
    MindStop(
        "classic looks at no reply",
        "The rook takes a knight, and no piece is attacked afterwards, so nobody objects. Black now mates "
        "with Rd1. The last stop comes back to this position.",
        "classic",
        BAIT,
    ),
    MindStop(
        "rules: a piece sees what is near",
        "Rules turn what a piece sees into desires. The bishop could take the rook on h8, but sees only six "
        "steps along files and ranks, and the rook is twelve away. A pawn that wants to promote moves "
        "instead.",
        "rules",
        "1k5r/pp6/8/8/8/8/PB3PPP/6K1 w - - 0 1",
    ),
    MindStop(
        "auction: a piece plans a route",
        "Each piece finds goals of its own, and makes a sealed bid for the turn. The knight plans three "
        "moves, by d2 and e4, to take the pawn on c5. Its bid is the highest, so it makes the first.",
        "auction",
        "6k1/5ppp/8/2p5/1pP5/1P6/5PPP/1N4K1 w - - 0 1",
    ),
    MindStop(
        "auction: a piece calls for help",
        "Black’s knight attacks the pawn on e4, which calls for help. The knight and the pawn on f2 bid to "
        "defend it, and the pawn bids to step away. Each bid is the one pawn that it saves.",
        "auction",
        "6k1/5ppp/5n2/8/4P3/8/5PPP/1N4K1 w - - 0 1",
    ),
    MindStop(
        "lookahead: a piece searches",
        "Here classic took the knight, and was mated. Now each piece searches its own moves and Black’s "
        "replies, and bids what it finds. The search finds the mate after Rxb6, so the knight is left alone.",
        "lookahead",
        BAIT,
    ),
)
