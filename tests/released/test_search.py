import json

from tests.command import output

SIGNATURE = 471318
"""Only a change that means to alter the search may alter this, in the same commit."""


def test_the_search_visits_the_same_nodes():
    figures = json.loads(output("bench", "--mind", "lookahead", "--moves", 1, "--json"))
    assert figures["search"]["signature"] == SIGNATURE
