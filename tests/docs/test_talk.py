"""The examples of the page on talk."""

from tests.docs.test_python import examples, printed_by

LOOKOUT, MARS = (each.values[0] for each in examples("docs/experimenting/talk.md"))


def test_the_king_walks_towards_an_enemy_that_only_the_pawn_sees(tmp_path):
    *replies, played = printed_by(LOOKOUT, tmp_path).splitlines()
    assert replies == ["white.pawn-d3 replies to white.king-e1 {'words': [35]}"]
    assert played.startswith("e1d2")


def test_mars_plays_with_and_without_loss(tmp_path):
    assert "link_loss=0.8" in printed_by(MARS, tmp_path)
