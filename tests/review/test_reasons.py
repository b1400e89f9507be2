"""Each motif on a position made for it, and near misses in which it must not be named."""

import random

import chess
import pytest
from chess.engine import Cp, Limit

import agentchess
from agentchess.chess.values import material_lead
from agentchess.review.reasons import explainer as explaining
from agentchess.review.reasons.combination import combination
from agentchess.review.reasons.explainer import Explainer
from agentchess.review.reasons.geometry import after
from agentchess.review.reasons.play import Play
from agentchess.review.reasons.probe import Outlook

FORK = "2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w - -"
ITALIAN = "e4 e5 Nf3 Nc6 Bc4 Bc5"


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(explaining, "STUDY", 30_000)


@pytest.fixture(scope="module")
def explainer():
    with Explainer() as explainer:
        yield explainer


def position(text):
    """A FEN, or moves from the start."""
    board = chess.Board(text) if "/" in text else chess.Board()
    for san in () if "/" in text else text.split():
        board.push_san(san)
    return board


@pytest.fixture
def explain(explainer):
    return lambda text, san: explainer.explain(board := position(text), board.parse_san(san))


def motifs(reasons):
    return {reason.motif: reason for reason in reasons}


@pytest.mark.parametrize(
    ("text", "san", "motif", "words"),
    [
        (FORK, "Ne7+", "fork", "I fork the king and the rook, and win the rook."),
        ("r3k2r/ppp2ppp/8/3N4/8/8/PPP2PPP/4K2R w Kkq -", "Nxc7+", "fork", "and win the rook for a knight."),
        (
            "4k3/pp3ppp/3p4/4n3/8/8/PP3PPP/4R1K1 w - -",
            "f4",
            "pin",
            "knight on e5, which is pinned to the king",
        ),
        ("r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - -", "Rd8+", "mate", "mate in two: Rd8+ Rxd8 Rxd8#"),
        ("r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - -", "Rd8+", "backRankMate", "shut in by its own pawns"),
        ("4r2k/6pp/7N/3Q4/8/8/5PPP/6K1 w - -", "Qg8+", "smotheredMate", "After Qg8+ Rxg8 Nf7#"),
        ("4r2k/6pp/7N/3Q4/8/8/5PPP/6K1 w - -", "Qg8+", "sacrifice", "I sacrifice myself to force mate."),
        ("e4 e5 Nf3 Qg5", "Nxg5", "hangingPiece", "I take the queen, which nothing defends."),
        ("8/1q3k2/8/8/8/8/5PP1/5K1R w - -", "Rh7+", "skewer", "the king to the queen behind it"),
        (
            "6k1/3q1ppp/8/8/8/3B4/5PPP/3R2K1 w - -",
            "Bxh7+",
            "discoveredAttack",
            "the queen by the rook on d1",
        ),
        ("rnb1kb1r/pp3ppp/2p5/4q3/4n3/3Q4/PPPB1PPP/2KR1BNR w kq -", "Qd8+", "doubleCheck", "Bg5+"),
        ("6k1/5pp1/3q4/4N3/8/8/5PP1/5K1R w - -", "Rh8+", "attraction", "the king to h8"),
        ("3qk3/pp3ppp/8/8/2B5/8/PP3PPP/3Q2K1 w - -", "Bxf7+", "deflection", "away from guarding the queen"),
        ("6k1/pp3ppp/5n2/3b2B1/8/8/PP3PPP/3R2K1 w - -", "Bxf6", "capturingDefender", "the bishop on d5"),
        ("6k1/5ppp/8/8/8/8/bPP2PPP/2K2B2 w - -", "b3", "trappedPiece", "bishop on a2"),
        ("8/8/8/P3k3/8/8/8/6K1 w - -", "a6", "ruleOfTheSquare", "the king is outside my square"),
        ("8/8/8/P3k3/8/8/8/6K1 w - -", "a6", "promotion", "I promote to a queen."),
        ("8/8/8/6k1/1P6/8/8/7K b - -", "Kf5", "ruleOfTheSquare", "I step into the square of the pawn on b4"),
        ("8/4k3/8/8/3KP3/8/8/8 w - -", "Ke5", "opposition", "the other king must give way"),
        ("7k/5p1p/8/8/8/1q6/6R1/K7 w - -", "Rg8+", "stalemate", "Rg8+ Kxg8"),
        ("6k1/6p1/8/7Q/8/rr6/q5PP/7K w - -", "Qe8+", "perpetualCheck", "the king has no good way out"),
        ("e4 e5 Bc4 Nc6", "Qh5", "threat", "I threaten mate with Qxf7#."),
        ("e4 e5 Bc4 Nc6 Qh5", "g6", "defensiveMove", "I stop the threat of mate with Qxf7#."),
        ("e4 e5 Nf3", "Nc6", "defensiveMove", "I defend the pawn on e5"),
        ("e4 e5 Nf3 Nc6", "Bb5", "opening", "Ruy Lopez"),
        ("e4 d5 exd5", "Qxd5", "recapture", "I take back on d5."),
        (ITALIAN, "c3", "preparation", "I prepare d4."),
        (f"{ITALIAN} d3 Nf6", "O-O", "kingSafety", "behind my pawns"),
        ("8/8/8/7k/1K3P2/p7/B7/8 b - -", "Kg4", "attack", "I go after the pawn on f4."),
        ("6k1/pp3pp1/4p2p/3q4/8/7P/PP2QPP1/3B2K1 w - -", "Qf3", "trade", "I offer a trade of queens."),
        ("d4 d5", "Nf3", "development", "I come into play"),
        ("r4rk1/pp3ppp/2p1pn2/8/8/2P1PN2/PP3PPP/R4RK1 w - -", "Rfd1", "openFile", "the open d-file"),
    ],
)
def test_a_motif_is_named(explainer, text, san, motif, words):
    board = position(text)
    move = board.parse_san(san)
    said = explainer.explain(board, move, Outlook(Cp(0), (move,)), verdict="best")
    assert words in motifs(said.reasons)[motif].sentence


@pytest.mark.parametrize(
    ("text", "san", "motif"),
    [
        ("r2bk3/ppp2ppp/8/3N4/8/8/PPP2PPP/4K3 w - -", "Nxc7+", "fork"),  # The bishop takes the knight.
        ("e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3", "Qxf3", "hangingPiece"),  # It only takes back.
        ("3r2k1/5ppp/8/n7/8/8/5PPP/R5K1 w - -", "Rxa5", "hangingPiece"),  # It is mated for that.
        ("d4 d5 c4 e6 Nc3 Nf6", "Bg5", "pin"),  # Nothing is won.
        ("8/8/8/P2k4/8/8/8/6K1 w - -", "a6", "ruleOfTheSquare"),
        ("6k1/8/6K1/8/8/8/8/R7 w - -", "Ra8#", "backRankMate"),  # No pawn shuts the king in.
        ("e4 e5 Nf3 Nc6", "Bb5", "threat"),  # Bxc6 and Nxe5 lose the pawn again to Qd4.
        ("8/7p/p5k1/Pp6/1P6/4rK1P/8/8 w - - 0 40", "Kxe3", "hangingPiece"),  # The rook has just captured.
        ("d4 d5 c4 e6 cxd5 exd5 Nc3 Nf6 Bg5 c6 Qc2 Bd6", "e3", "preparation"),  # Nobody plans f4.
        ("d4 d5 c4 e6 Nc3 Nf6 Bg5 h6", "Bxf6", "defensiveMove"),  # A bishop that is traded is not saved.
        ("d4 c5 Nf3 Qa5+", "c3", "centre"),  # It has no choice.
    ],
)
def test_a_motif_that_does_not_work_is_not_named(explain, text, san, motif):
    assert motif not in motifs(explain(text, san).reasons)


def test_an_error_has_a_refutation_and_what_it_missed(explain):
    said = explain("e4 e5 Bc4 Nc6 Qh5", "Nf6")
    (mate,) = said.refutation
    assert (said.verdict, said.wdl, mate.piece, mate.mate) == ("blunder", (0, 0, 1000), chess.H5, 1)
    assert said.missed[0].motif == "defensiveMove" and "development" not in motifs(said.reasons)
    assert said.summary.startswith("Nf6 is a blunder. Qxf7# gives checkmate.")


@pytest.mark.parametrize(
    ("text", "san", "better", "words"),
    [
        ("e4 e5", "Ke2", "Nf3", "gives up the right to castle"),
        ("e4 e5", "f3", "Nf3", "opens a diagonal to the king"),
        ("e4 e5", "h4", "Nf3", "spends a move while four pieces are still undeveloped"),
        (f"{ITALIAN} O-O d6 c3 a6", "g4", "d4", None),  # The pawn is simply lost.
        ("e4 e5", "h4", "a3", None),  # The other move does the same.
        ("d4 d5 c4 e6 Nc3 Nf6 Bg5 Be7", "Bxf6", "e3", "gives up the pair of bishops"),
    ],
)
def test_an_error_that_loses_nothing_says_what_it_gives_up(explainer, text, san, better, words):
    board = position(text)
    best = Outlook(Cp(0), (board.parse_san(better),))
    said = explainer.explain(board, board.parse_san(san), best, verdict="inaccuracy")
    if words:
        assert said.summary.startswith(f"{san} is an inaccuracy. It {words}.")
    else:
        assert "concession" not in motifs(said.reasons)


def test_a_missed_mate_is_the_whole_fault(explain):
    said = explain("6k1/5ppp/8/8/8/8/8/3RR1K1 w - -", "Kf2")
    assert said.refutation and said.summary.partition(". ")[2].endswith("is better. It gives checkmate.")
    assert said.summary.count(".") == 3


@pytest.mark.parametrize("san", ["Rd8#", "Re8#"])
def test_either_of_two_mates_is_the_best(explain, san):
    said = explain("6k1/5ppp/8/8/8/8/8/3RR1K1 w - -", san)
    assert (said.verdict, said.best) == ("best", said.move)


def test_a_line_promotes_to_a_queen_if_that_does_as_well(explainer):
    board = position("8/8/8/P3k3/8/8/8/6K1 w - -")
    line = tuple(map(chess.Move.from_uci, ["a5a6", "e5d6", "a6a7", "d6c7", "a7a8r"]))
    said = explainer.explain(board, None, Outlook(Cp(900), line, 10**6))
    assert motifs(said.reasons)["promotion"].sentence.endswith("I promote to a queen.")


def test_what_the_loser_throws_in_is_not_counted_as_won():
    board = position("4kr2/p2p1p1p/1p2pp2/3p4/3n1Nr1/8/P6P/1K1R3R b - -")
    text = "g4f4 d1d4 f4d4 h1e1 e8e7 b1b2 f8g8 a2a3 g8g2"
    line = [chess.Move.from_uci(each) for each in text.split()]
    assert combination(Play(board, line), Cp(900)).gain == 3


def test_what_a_bad_capture_took_is_counted(explain):
    (reason, *_) = explain("4k3/pp3ppp/3p4/4n3/8/8/PP3PPP/4R1K1 w - -", "Rxe5+").refutation
    assert reason.gain == 2 and "in return for a knight" in reason.sentence


def test_a_stalemate_refutes_the_move_that_gives_it(explain):
    said = explain("k7/8/1K6/8/8/8/2Q5/8 w - -", "Qc7")
    assert (said.verdict, said.refutation[0].motif, said.missed[0].mate) == ("blunder", "stalemate", 1)
    assert said.wdl == (0, 1000, 0)


def test_any_move_of_a_random_game_is_explained_in_legal_moves(explainer, monkeypatch):
    monkeypatch.setattr(explaining, "STUDY", 4000)
    dice = random.Random(1)
    for _ in range(8):
        board = chess.Board.from_chess960_pos(dice.randrange(960))
        for _ in range(dice.randrange(200)):
            board.push(dice.choice(list(board.legal_moves)))
            if not any(board.legal_moves):
                board.pop()
        said = explainer.explain(board, dice.choice(list(board.legal_moves)))
        answered = after(board, said.move)
        assert said.summary and (said.refutation or said.verdict in ("best", "good"))
        for start, reasons in (board, said.reasons), (board, said.missed), (answered, said.refutation):
            assert len(reasons) <= 3
            for reason in reasons:
                start.variation_san(reason.line)  # It raises at an illegal move.
                end = after(start, *reason.line)
                assert start.color_at(reason.piece) == start.turn and not set("[|]") & set(reason.sentence)
                if not reason.threat:
                    assert end.is_checkmate() or not reason.mate
                    won = material_lead(end, start.turn) - material_lead(start, start.turn)
                    assert won >= reason.gain or not reason.gain


def test_the_piece_concerned_sends_its_reason():
    events, board = [], position("r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - -")
    said = agentchess.why(board, limit=Limit(depth=4), trace=events.append)
    sent = {
        (event.sender, reason["motif"])
        for event in events
        if event.type == "Reasons"
        for reason in event.content["reasons"]
    }
    assert sent == {("white.rook-d2", "mate"), ("white.rook-d1", "backRankMate")}
    assert isinstance(said, agentchess.Why) and not board.move_stack


def test_a_level_that_errs_does_not_make_the_explanation_err():
    with agentchess.Engine("lookahead:level=1", seed=0) as engine:
        said = agentchess.why(position(FORK), engine=engine)
    assert (said.best.uci(), said.reasons[0].motif) == ("d5e7", "fork")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("f3 e5 g4 Qh4#", {}, "checkmate"),
        ("8/8/8/4k3/8/8/8/6K1 w - -", {}, "insufficient material"),
        ("", {"move": chess.Move.from_uci("e2e5")}, "not a legal move"),
        ("", {"move": chess.Move.null()}, "not a legal move"),
        ("", {"limit": Limit()}, "needs a limit"),
    ],
)
def test_what_cannot_be_explained_is_refused(text, options, cause):
    with pytest.raises(agentchess.InputError, match=cause):
        agentchess.why(position(text), **options)


def test_a_pawn_that_races_does_not_meet_the_threat_to_queen(explain):
    assert "defensiveMove" not in motifs(explain("8/1P6/4p3/N2p4/P2P2k1/3K3p/8/5n2 b - -", "h2").reasons)
