from dataclasses import dataclass, field

import chess
import pytest
from chess.engine import Cp, Limit, Mate, MateGiven
from hypothesis import given
from hypothesis import strategies as st

from agentchess import Candidate, Engine, InputError, Ranking
from agentchess.chess.formats.pgn import game_text, parse_games, read_games
from agentchess.chess.minds.sparring import Random
from agentchess.review import annotated, review_game, win_chance
from agentchess.review.judgement import judge
from agentchess.review.report import summary
from agentchess.review.saving import save_review
from tests.review.games import without_data

SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
# What the engine sees after each last move: centipawns for the side to move, or a mate, and its line.
VIEWS = {"d1h5": (20, "g7g6 h5f3"), "g8f6": (Mate(1), "h5f7")}


@dataclass
class Scripted(Random):
    """Finds all positions level but those in its script."""

    views: dict = field(default_factory=dict)

    def deliberate(self, army, question):
        lots = yield from super().deliberate(army, question)
        last = question.board.peek().uci() if question.board.move_stack else ""
        if last not in self.views:
            return Ranking([Candidate(lot.move, 0.0, depth=1) for lot in lots.candidates])
        score, ucis = self.views[last]
        line = tuple(map(chess.Move.from_uci, ucis.split()))
        mate = score.mate() if isinstance(score, Mate) else None
        return Ranking([Candidate(line[0], 0.0 if mate else score / 100, line=line, depth=1, mate=mate)])


def reviewed(pgn, views=VIEWS, **options):
    (game,) = parse_games(pgn)
    with Engine(Scripted(views), seed=1) as engine:
        return game, review_game(game, engine, Limit(depth=1), **options)


def movetext(game):
    return without_data(" ".join(game_text(game).split("\n\n")[1].split()))


@given(st.integers(-(10**9), 10**9), st.integers(0, 1000))
def test_chances_rise_with_the_score_and_are_shared_between_the_sides(centipawns, more):
    chance = win_chance(Cp(centipawns))
    assert 0 <= chance <= win_chance(Cp(centipawns + more)) <= 1
    assert chance + win_chance(Cp(-centipawns)) == pytest.approx(1)


def test_chances_of_known_scores():
    scores = Mate(0), Mate(-5), Cp(0), Cp(300), Mate(5), MateGiven
    assert [win_chance(score) for score in scores] == pytest.approx([0, 0, 0.5, 0.75, 1, 1])


@pytest.mark.parametrize(
    ("best", "played", "judgement"),
    [
        (Cp(0), Cp(-50), None),
        (Cp(0), Cp(-60), "inaccuracy"),
        (Cp(0), Cp(-120), "mistake"),
        (Cp(0), Cp(-180), "blunder"),
        (Cp(1500), Cp(1000), None),
        (Cp(0), Mate(-4), "blunder"),
        (Mate(1), Cp(0), "blunder"),
        (Mate(2), Cp(2000), "inaccuracy"),
        (Mate(9), Cp(2000), None),
        (Mate(1), Mate(6), None),
        (Mate(-6), Mate(-1), None),
    ],
)
def test_a_move_is_judged_by_the_chances_it_loses(best, played, judgement):
    assert judge(best, played) == judgement


def test_a_review_has_whites_view_of_every_position():
    progress = []
    _, review = reviewed(SCHOLAR, on_move=lambda *step: progress.append(step))
    assert review.evaluations == [*[Cp(0)] * 5, Cp(-20), Mate(1), MateGiven]
    (error,) = [each for each in review.moves if each.judgement]
    assert (error.ply, error.san, error.color, error.judgement) == (6, "Nf6", chess.BLACK, "blunder")
    assert (error.before, error.after, error.best.uci()) == (Cp(-20), Mate(1), "g7g6")
    assert progress == [(done, 7) for done in range(1, 8)]
    assert (summary(review, chess.BLACK).blunders, summary(review, chess.BLACK).average_loss) == (1, 340)
    assert summary(review, chess.WHITE).blunders == 0


def test_the_engines_own_move_is_never_an_error():
    _, review = reviewed(SCHOLAR, VIEWS | {"d1h5": (20, "g8f6")})
    assert not any(each.judgement for each in review.moves)


def test_a_move_is_not_blamed_for_trouble_that_the_better_one_meets_too():
    _, review = reviewed(SCHOLAR, VIEWS | {"g7g6": (Mate(2), "h5f3")})
    assert not any(each.judgement for each in review.moves)


def test_a_forced_move_takes_the_value_of_what_follows():
    _, review = reviewed('[FEN "k7/8/1K6/8/8/8/8/7R b - - 0 1"]\n1... Kb8 *', {"a8b8": (Mate(1), "h1h8")})
    assert review.evaluations == [Mate(1), Mate(1)]


def test_a_stalemate_throws_away_the_win():
    _, review = reviewed('[FEN "k7/8/1K6/8/8/8/2Q5/8 w - - 0 1"]\n1. Qc7 1/2-1/2', {"": (Mate(1), "c2c8")})
    assert (review.evaluations, review.moves[0].judgement) == ([Mate(1), Cp(0)], "blunder")


@pytest.mark.parametrize(
    "pgn",
    [
        "1. e4 -- 2. d4 e6 3. -- d5 *",
        '[Event "No moves"]\n*',
        '[FEN "k7/8/8/8/8/8/1q6/K7 w - - 0 1"]\n1. Kxb2 Kb8 2. Kb3 *',
        '[Variant "Chess960"]\n[FEN "1r4kr/8/8/8/8/8/8/1R4KR w HBhb - 0 1"]\n1. O-O Ra8 *',
    ],
)
def test_unusual_games_are_reviewed_to_the_end(pgn):
    game, review = reviewed(pgn, {})
    assert [each.move for each in review.moves] == list(game.mainline_moves())
    assert len(review.evaluations) == len(review.moves) + 1


def test_a_cancelled_review_holds_the_moves_so_far():
    done = []
    game, review = reviewed(SCHOLAR, on_move=lambda ply, _: done.append(ply), cancelled=lambda: 2 in done)
    assert (len(review.moves), len(review.evaluations)) == (2, 3)
    assert movetext(annotated(game, review)).count("%eval") == 2


def test_a_book_is_no_reviewer():
    with Engine("classic:book=builtin") as engine, pytest.raises(InputError, match="leave out"):
        review_game(next(parse_games(SCHOLAR)), engine, None)


def test_annotations_name_the_error_and_the_better_line():
    game, review = reviewed(SCHOLAR)
    assert movetext(annotated(game, review)).endswith(
        "3. Qh5 { [%eval -0.20] } 3... Nf6 $4 { [%eval #1] } { AgentChess: blunder (??), g6 was better. }"
        ' { AgentChess says: "Qxf7# gives checkmate. g6 is better. It stops the threat of mate with Qxf7#." }'
        " ( 3... g6 4. Qf3 { AgentChess: -0.20 } ) 4. Qxf7# 1-0"
    )
    assert movetext(game) == SCHOLAR


ANNOTATED = "{ Intro } " + SCHOLAR.replace("Nf6", "Nf6 $4 { Oops [%clk 0:01:00] } ( { Or } 3... Qe7 $1 )")


@pytest.mark.parametrize("pgn", [SCHOLAR, ANNOTATED])
def test_a_second_review_replaces_the_first_and_keeps_what_people_wrote(pgn):
    once = game_text(annotated(*reviewed(pgn)))
    assert game_text(annotated(*reviewed(once))) == once
    milder = movetext(annotated(*reviewed(once, {})))
    assert "AgentChess" not in milder
    assert movetext(next(parse_games(milder.replace("{ [%eval 0.00] }", "")))) == movetext(
        next(parse_games(pgn))
    )


def test_a_reason_is_replaced_even_where_another_program_has_joined_the_comments():
    joined = (
        movetext(annotated(*reviewed(SCHOLAR))).replace('#." }', '#." He said "oops". }').replace("} {", "")
    )
    again = movetext(annotated(*reviewed(joined, {})))
    assert 'He said "oops".' in again and "AgentChess says" not in again


def test_a_better_line_that_someone_added_to_is_kept():
    edited = movetext(annotated(*reviewed(SCHOLAR))).replace("3... g6", "3... g6 { Of course }")
    assert "Of course" in movetext(annotated(*reviewed(edited, {})))


def test_saving_finds_the_game_in_a_file_or_adds_it(tmp_path):
    path = tmp_path / "games.pgn"
    other = '[White "Other"]\n1.d4   d5 *\n'
    path.write_text(other)
    save_review(path, *reviewed(SCHOLAR))
    path.write_text(path.read_text().replace("1. e4", "1. e4 { Mine }"))
    save_review(path, *reviewed(SCHOLAR))
    _, saved = read_games(path)
    assert path.read_text().startswith(other)
    assert (movetext(saved).count("Mine"), movetext(saved).count("was better")) == (1, 1)
