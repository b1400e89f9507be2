import re
from pathlib import Path

import agentchess


def test_no_pattern_repeats_a_group_possessively():
    """Python 3.11.2, which Debian 12 has, matches those wrongly. Write `(?>(?:x)*)` for `(?:x)*+`."""
    sources = list(Path(agentchess.__file__).parent.rglob("*.py"))
    assert sources
    assert [path for path in sources if re.search(r"\)[*+?]\+", path.read_text(encoding="utf-8"))] == []
