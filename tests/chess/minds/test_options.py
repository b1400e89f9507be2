from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentchess import InputError, Mind, option
from agentchess.chess.minds.catalogue import MINDS
from agentchess.core.plugins.options import options_of, read_options
from agentchess.core.plugins.specs import with_options


@dataclass
class Sample(Mind):
    depth: int = option(2, "", low=1, high=9)
    weight: float | None = option(None, "")
    bold: bool = option(False, "")
    style: str = option("calm", "", choices=("calm", "wild"))
    plain: int = field(default=1, metadata={"unit": "plies"})
    history: list[int] = field(default_factory=list)


def read(text):
    return read_options(Sample, "sample", text)


def test_values_get_their_types():
    assert read(" depth = 9, weight=-1e2,bold=YES,style=wild,") == {
        "depth": 9,
        "weight": -100.0,
        "bold": True,
        "style": "wild",
    }


def test_only_fields_that_can_be_written_are_options():
    own = [name for name in options_of(Sample) if not name.startswith("link_")]
    assert own == ["book", "syzygy", "depth", "weight", "bold", "style", "plain"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dept=1", "no option 'dept'; did you mean 'depth'?"),
        ("depth", "written key=value"),
        ("weight=0,5", "must be a number, not '0,5'"),
        ("depth=1,depth=2", "given twice"),
        ("depth=1.5", "must be a whole number"),
        ("depth=0", "at least 1"),
        ("depth=10", "at most 9"),
        ("weight=nan", "must be a number"),
        ("bold=maybe", "true or false"),
        ("style=wlid", "did you mean 'wild'?"),
    ],
)
def test_a_bad_option_names_its_cause(text, cause):
    with pytest.raises(InputError) as raised:
        read(text)
    assert cause in str(raised.value)


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_any_number_reads_back_exactly(number):
    assert read(f"weight={number}") == {"weight": number}


def test_a_path_may_hold_commas():
    spec = with_options("classic:book=Smith, J/a,b.bin, queen=10,", pawn=2)
    mind = MINDS.make(spec)
    assert (mind.book, mind.queen, mind.pawn) == ("Smith, J/a,b.bin", 10, 2)
