import io

import chess
import chess.engine
import pytest
from PIL import Image

from agentchess import Engine
from agentchess.chess.diagram import BOARD_LEFT, BOARD_TOP, SIDE, draw_decision
from agentchess.core.traces.figures.slide import PNG_SCALE
from tests.slides import texts_of, words_of

ITALIAN = "r1bqk2r/pppp1ppp/2n2n2/2b5/2BPP3/5N2/PP3PPP/RNBQK2R b KQkq - 0 6"


def decide(mind, fen=ITALIAN):
    with Engine(mind) as engine:
        return engine.decide(chess.Board(fen), chess.engine.Limit(depth=2))


def square_at(x, y):
    file, row = int((x - BOARD_LEFT) // SIDE), int((y - BOARD_TOP) // SIDE)
    return chess.square_name(chess.square(file, 7 - row)) if 0 <= file < 8 and 0 <= row < 8 else None


def test_each_opinion_is_on_its_piece():
    texts = texts_of(draw_decision(decide("classic")).render("svg"))
    badges = {square_at(x, y): text for text, x, y in texts if square_at(x, y)}
    assert len(badges) == 15
    assert {at: text for at, text in badges.items() if text != "0"} == {
        "b4": "+17",
        "c6": "−2",
        "f6": "+1",
        "f7": "−1",
    }
    assert "Black plays 6... Bb4+" in [text for text, _, _ in texts]


@pytest.mark.parametrize("mind", ["classic", "rules", "auction", "lookahead", "examples/ballot.py"])
def test_the_empty_squares_that_the_enemy_attacks_are_hatched(mind):
    decision = decide(mind)
    board = decision.board.copy()
    board.push(decision.move)
    picture = Image.open(io.BytesIO(draw_decision(decision).render("png"))).convert("RGB")

    def is_hatched(square):
        x, y = (
            BOARD_LEFT + SIDE * chess.square_file(square),
            BOARD_TOP + SIDE * (7 - chess.square_rank(square)),
        )
        area = picture.crop([PNG_SCALE * edge for edge in (x + 4, y + 4, x + SIDE - 4, y + SIDE - 4)])
        return any(red > 190 and green < 130 and blue > 40 for _, (red, green, blue) in area.getcolors(10**5))

    empty = [square for square in chess.SQUARES if not board.piece_at(square)]
    assert list(filter(is_hatched, empty)) == [
        each for each in empty if board.is_attacked_by(chess.WHITE, each)
    ]


def test_a_side_without_a_move_is_drawn_too():
    mated = decide("classic", "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1")
    assert "Black has no move: checkmate" in words_of(draw_decision(mated).render("svg"))
