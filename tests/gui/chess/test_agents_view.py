"""What the window shows of a decision."""

import chess
import pytest
from agentchess_gui.chess.state.scene import scene_of
from agentchess_gui.chess.state.setup import Setup
from agentchess_gui.chess.state.sources import games_in_file

from agentchess import Engine, InputError, TraceWriter, read_trace
from agentchess.chess.minds.catalogue import MINDS

SCANDINAVIAN = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"


def test_a_candidate_shows_its_position_map_opinions_and_sum(window, words):
    user = window(size=(1280, 800), white="classic", black="human", fen=SCANDINAVIAN)
    user.wait_for_turn()
    user.point("Candidate Bb5+")
    user.wait(lambda: "+17" in words(user))  # Badges come once the pieces have stopped.
    scene = user.app.screen.scene
    assert scene.board.piece_at(chess.B5) == chess.Piece.from_symbol("B")
    assert chess.SquareSet(scene.enemy_map).issuperset([chess.E4, chess.E8])
    assert {square: value for square, value, _ in scene.voices if value} == {chess.E4: -1, chess.B5: 17}
    assert any(text.startswith("Bb5+: capture 0 + lowest −1 + mean 1 = 0") for text in words(user))

    user.click("Candidate Bb5+")
    user.point("b5")
    assert "Bishop b5: I attack the king, which is supported: 20 − 3 = 17" in words(user)
    user.click("b5")
    assert user.app.screen.scene.board == user.game.board

    user.write("v")
    assert not user.app.screen.scene.voices
    assert not [name for name in user.names if name.startswith("Candidate")]


def test_moves_that_leave_the_king_in_check_are_marked(window, words):
    user = window(size=(1280, 800), white="classic", black="human", fen="4r2k/8/8/8/8/8/4N3/4K3 w - - 0 1")
    user.wait_for_turn()
    assert words(user).count("in check") == 6


def test_past_moves_keep_their_decisions_and_a_persons_get_a_second_opinion(window):
    user = window()
    user.play("e4")
    first = user.session.report
    user.play("Nf3")
    user.key("left", "left")
    assert user.session.report is first
    user.key("left")
    user.wait(lambda: user.session.report)
    assert user.session.report.second_opinion and user.session.report.decision.board == chess.Board()
    user.click("Ask another mind", "greedy")
    user.wait(lambda: user.session.report)
    assert user.session.report.decision.mind == "greedy"


def test_every_mind_is_shown_through_the_same_interface(window):
    user = window(movetime=0.05)
    for mind in MINDS.names():
        user.session.start(Setup(mind, "human", fen=SCANDINAVIAN))
        user.wait(lambda: user.moves)
        report = user.session.report
        for candidate in report.decision.ranking[:4]:
            user.key("down")
            explanation, scene = report.decision.explain(candidate), user.app.screen.scene
            assert (scene.last_move, scene.voices) == (candidate.move, explanation.voices)
            assert [arrow.head for arrow in scene.arrows] == list(explanation.route[2:])


def test_the_live_auction_scores_only_the_moves_that_were_looked_at(window, words):
    user = window(size=(1280, 800), white="lookahead", black="human", movetime=600)
    user.wait(lambda: user.session.report and user.session.report.decision.effort.depth > 2)
    ranking = user.session.report.decision.ranking
    assert [each.exact for each in ranking] == [True] * 3 + [False] * (len(ranking) - 3)
    assert words(user).count("not looked at") == len(ranking) - 3 > 0
    assert {arrow.tail for arrow in scene_of(user.session).arrows} == {
        e.move.from_square for e in ranking[:3]
    }


@pytest.mark.parametrize("opponent", ["lookahead:level=1", "random"])
def test_a_weak_opponent_does_not_judge_the_players_moves(window, words, opponent):
    user = window(size=(1280, 800), white=opponent, black="human", paused=True)
    for san in ("e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6"):
        user.game.play(user.game.board.parse_san(san))
    user.session.show(user.game.last)
    user.wait(lambda: user.session.report)
    assert user.session.report.decision.mind == "lookahead"
    user.wait(lambda: user.session.analyzers.evaluation.answer)
    assert "After it, the position is #1 for White." in " ".join(words(user))
    assert user.app.screen.scene.evaluation.mate() == 1


def test_the_bar_is_about_the_board_and_not_the_opponents_own_score(window, words, uci_engine):
    user = window(size=(1280, 800), black=uci_engine("plays"), fen="6k1/4pppp/8/8/8/8/8/R3K3 w - - 0 1")
    user.play("Kd1")
    assert {"for White", "+1.50"} <= set(words(user))  # Black's engine said -150.
    user.wait(lambda: user.session.analyzers.evaluation.answer)
    assert user.app.screen.scene.evaluation.mate() == 1
    user.key("down")
    assert user.app.screen.scene.evaluation is None


def test_a_recorded_game_opens_with_its_decisions_and_messages(window, tmp_path):
    path = tmp_path / "game.jsonl"
    user = window(trace=path)
    user.play("e4 Nf3")
    user.click("Take back")
    user.play("Nc3")
    moves, report = user.moves, user.session.report
    user.click("Resign", "Resign")

    user = window()
    orders = [event.order for event in read_trace(path)]
    assert orders == list(range(1, len(orders) + 1))
    user.drop(path)
    user.wait(lambda: not user.game.live)
    user.key("end")
    assert user.moves == moves
    opened = user.session.report
    assert opened.decision.to_record() | {"seconds": 0} == report.decision.to_record() | {"seconds": 0}
    assert [event.type for event in opened.events] == [event.type for event in report.events]


@pytest.mark.parametrize("damage", [{"move": "h7h5", "ranking": [], "explanations": []}, {"score": "nan"}])
def test_a_damaged_trace_is_refused(tmp_path, damage):
    path = tmp_path / "trace.jsonl"

    def spoil(event):
        if event.type == "Decision":
            (event.content if "move" in damage else event.content["ranking"][0]).update(damage)
        writer(event)

    with TraceWriter(path) as writer, Engine(trace=spoil) as engine:
        engine.decide(chess.Board(chess.STARTING_FEN.replace(" w ", " b ")))
    with pytest.raises(InputError, match="damaged"):
        games_in_file(path)


def test_names_and_comments_from_a_pgn_are_only_text(window, words, tmp_path):
    path = tmp_path / "names.pgn"
    path.write_text(
        '[White "<b>Zoë</b> &amp;"]\n[Black "uci:丁立人"]\n\n1. e4 { <img src="x"> [%clk 0:01:00] %{a } *',
        "utf-8",
    )
    user = window(size=(1280, 800))
    user.drop(path)
    user.wait(lambda: user.game.origin)
    user.key("right")
    assert {"<b>Zoë</b> &amp;", "uci:丁立人", '<img src="x"> %{a', "1:00"} <= set(words(user))
    assert not user.session.engines.threads


def test_the_keys_overrule_a_mouse_that_rests_on_a_candidate(window, words):
    user = window(size=(1280, 800), white="classic", black="human", fen=SCANDINAVIAN)
    user.wait_for_turn()
    first, _, third, *_ = user.session.report.sans.values()
    user.point(f"Candidate {third}")
    user.key("down")
    assert user.app.screen.scene.caption == f"After {first}"
    assert sum("Esc returns" in line for line in words(user)) == 1
    user.point(f"Candidate {third}")
    user.key("escape")
    assert user.app.screen.scene.board == user.game.board


def test_a_comment_does_not_hide_the_result_in_a_small_window(window, words):
    user = window()
    user.app.commands.import_export.take_text("1. e4 { a fine move } 1-0")
    user.wait(lambda: user.moves)
    user.key("end")
    assert {"1–0", "a fine move"} <= set(words(user))


def test_a_refusal_goes_with_the_next_move(window):
    user = window(black="human")
    user.play("e5")
    assert "illegal" in user.session.notice.text
    user.play("e4")
    assert user.session.notice is None
