import pytest

from agentchess import InputError
from agentchess.chess.uci.options import UciOptions
from agentchess.chess.uci.session import Session

LIMITED = {"UCI_LimitStrength": "true"}


@pytest.mark.parametrize(
    ("mind", "settings", "spec"),
    [
        ("lookahead", {"UCI_Elo": "900"}, "lookahead"),
        ("lookahead", LIMITED, "lookahead:rating=1500"),
        ("lookahead", {"UCI_Elo": "900", "Level": "3"} | LIMITED, "lookahead:level=0,rating=900"),
        ("lookahead:level=3", LIMITED | {"UCI_Elo": "2400"}, "lookahead:rating=2400,level=0"),
        ("lookahead:rating=700", {"UCI_LimitStrength": "false", "Level": "0"}, "lookahead:rating=700"),
        ("lookahead:rating=700", {"Level": "2"}, "lookahead:level=2,rating=0,people="),
        ("classic", LIMITED, "classic"),
    ],
)
def test_uci_elo_counts_while_the_strength_is_limited(mind, settings, spec):
    options = UciOptions(mind, 0)
    for name, value in settings.items():
        options.set(name, value)
    assert options.mind() == spec


def test_a_rating_out_of_range_is_refused():
    with pytest.raises(InputError, match="at most 2400"):
        UciOptions("lookahead", 0).set("UCI_Elo", "2850")


def test_the_engine_is_named_after_its_mind_and_plays_at_the_rating():
    said = []
    commands = ["setoption name UCI_LimitStrength value true", "uci", "position startpos", "go wtime 60000"]
    Session(said.append, "lookahead", "inline", 0).run(commands)
    lines = "\n".join(said).splitlines()
    assert lines[0].startswith("id name AgentChess ") and lines[0].endswith(" lookahead:rating=1500")
    assert lines[-1].startswith("bestmove ") and lines[-1] != "bestmove 0000"
