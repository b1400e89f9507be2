"""The moments that break chess programs: things that happen while an engine thinks."""

import chess
import psutil
import pytest

from agentchess.chess.minds.classic.opinion import Appraiser


def thinking(user):
    user.write("e4")
    user.key("return")
    user.wait(lambda: user.session.report and user.session.report.unfinished)


def uci_engines():
    children = (child for child in psutil.Process().children() if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in children if "uci_engine.py" in " ".join(child.cmdline())]


@pytest.fixture(params=["lookahead", "uci"])
def slow(request, window, uci_engine):
    """A user whose opponent thinks until it is stopped."""
    user = window(black="lookahead" if request.param == "lookahead" else uci_engine("ponders"), movetime=600)
    thinking(user)
    return user


def test_a_takeback_and_a_new_game_drop_the_answer(slow):
    slow.click("Take back")
    slow.idle(0.4)
    assert slow.moves == []

    thinking(slow)
    slow.click("New game", "Two people", "Start")
    slow.play("e4")
    slow.idle(0.4)
    slow.wait(lambda: not uci_engines())
    assert slow.moves == ["e4"]


def test_resigning_drops_the_answer(slow):
    slow.click("Resign", "Resign")
    slow.idle(0.3)
    assert (slow.moves, slow.game.record.headers["Result"]) == (["e4"], "0-1")


def test_a_piece_stays_picked_up_while_the_engine_moves(window, uci_engine, tmp_path):
    user = window(black=uci_engine("waits", tmp_path / "go"))
    thinking(user)
    user.press("g1")
    user.point("f3")
    (tmp_path / "go").touch()
    user.wait_for_turn()
    user.release("f3")
    assert user.moves == ["e4", "e5", "Nf3"]


def test_a_held_piece_that_is_taken_is_no_longer_selected(window):
    user = window(black="greedy", fen="3r3k/8/8/8/8/8/3Q3P/7K w - - 0 1")
    user.drag("h2", "h3")
    user.press("d2")
    user.wait_for_turn()
    user.release("d8")
    assert (user.moves, user.session.board_input.selected) == (["h3", "Rxd2"], None)


@pytest.mark.parametrize(
    ("premove", "moves"), [(("g1", "f3"), ["e4", "e5", "Nf3"]), (("e4", "e5"), ["e4", "e5"])]
)
def test_a_premove_is_played_if_it_turns_out_legal(window, uci_engine, tmp_path, premove, moves):
    user = window(black=uci_engine("waits", tmp_path / "go"))
    thinking(user)
    user.drag(*premove)
    assert user.session.board_input.premove == chess.Move.from_uci("".join(premove))
    (tmp_path / "go").touch()
    user.wait(lambda: len(user.moves) > 1)
    assert (user.moves, user.session.board_input.premove) == (moves, None)


def test_looking_back_is_not_disturbed_by_the_engines_move(window):
    user = window()
    user.drag("e2", "e4")
    user.key("home")
    user.wait_for_turn()
    assert (user.session.line.ply, user.session.line.end) == (0, 2)


def test_an_engine_that_dies_pauses_the_game_and_can_be_started_again(window, uci_engine, tmp_path):
    user = window(black=uci_engine("dies", tmp_path / "died"), clock="5+0")
    user.drag("e2", "e4")
    user.wait(lambda: user.app.dialog)
    assert user.app.dialog.title == "<b>Small</b> & Co has stopped"
    assert user.game.clocks.running is None
    user.click("Start it again")
    user.wait_for_turn()
    assert user.moves == ["e4", "e5"]


def test_a_question_about_one_game_is_not_asked_in_the_next(window, uci_engine):
    user = window(black=uci_engine("cheats"))
    user.drag("e2", "e4")
    user.app.commands.new_game()
    user.wait(lambda: user.session.prompt)
    user.click("Two people", "Start")
    assert (user.app.dialog, user.session.prompt) == (None, None)


def test_an_agent_that_is_replaced_gets_a_notice(window, monkeypatch):
    faults, opinion = [RuntimeError("out of temper")], Appraiser.opinion

    def falter(*arguments):
        if faults:
            raise faults.pop()
        return opinion(*arguments)

    monkeypatch.setattr(Appraiser, "opinion", falter)
    user = window()
    user.play("e4")
    assert "was replaced" in user.session.notice.text and "out of temper" in user.session.notice.text


def test_an_illegal_answer_is_not_played(window, uci_engine):
    user = window(black=uci_engine("cheats"))
    user.drag("e2", "e4")
    user.wait(lambda: user.app.dialog)
    user.click("Stay paused")
    assert (user.moves, user.session.engines.paused, user.app.dialog) == (["e4"], True, None)


def test_an_engine_that_never_greets_ends_with_the_window(window, uci_engine):
    user = window(black=uci_engine("is-mute"))
    user.wait(uci_engines)
    (process,) = uci_engines()
    window.close()
    process.wait(5)


def test_a_real_engine_plays_with_its_options_and_the_book(window, program):
    user = window(black=f"uci:{program('stockfish')}@option.Skill Level=1@depth=3", book="builtin")
    user.play("e4")
    assert user.session.report.decision.choice.reasons()["book"]
    user.play("Na3")
    assert user.session.report.decision.effort.depth == 3


@pytest.mark.parametrize(
    ("text", "sent"), [("False", "false"), ("0", "false"), ("off", "false"), ("on", "true")]
)
def test_a_switch_reaches_the_engine_as_it_was_meant(window, uci_engine, tmp_path, text, sent):
    window(black=f"{uci_engine('notes', tmp_path / 'heard')}@option.kind={text}").play("e4")
    assert (tmp_path / "heard").read_text() == sent


def test_an_engine_is_told_of_a_takeback(window, uci_engine):
    user = window(black=uci_engine("plays"))
    user.play("e4 Nf3")
    user.key("ctrl+z", "ctrl+z")
    user.play("d4")
    assert user.moves == ["d4", "e5"]
