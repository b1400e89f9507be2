"""The minds that play chess."""

from agentchess.chess.army.mind import Mind
from agentchess.chess.minds.own.assembly import assemble
from agentchess.core.plugins.catalogue import Catalogue

MINDS: Catalogue[Mind] = Catalogue(
    {
        "classic": "agentchess.chess.minds.classic:Classic",
        "lookahead": "agentchess.chess.minds.lookahead:Lookahead",
        "rules": "agentchess.chess.minds.rules:Rules",
        "auction": "agentchess.chess.minds.auction:Auction",
        "consensus": "agentchess.chess.minds.consensus:Consensus",
        "random": "agentchess.chess.minds.sparring:Random",
        "greedy": "agentchess.chess.minds.sparring:Greedy",
    },
    group="agentchess.minds",
    assemble=assemble,
    folders={"dir": "*.clp", "syzygy": "*.rtb[wz]"},
    load_seconds=600,  # A file may read a network or a book as it loads.
)
