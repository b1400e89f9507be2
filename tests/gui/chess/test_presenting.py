"""Showing the window to a room."""

import chess
import pygame
import pytest
from agentchess_gui.chess.state.stops import STOPS
from agentchess_gui.chess.state.touring import EFFORT
from agentchess_gui.chess.views import palette
from agentchess_gui.toolkit.paint import colors

from agentchess import Engine


def luminance(color):
    red, green, blue = (((each / 255 + 0.055) / 1.055) ** 2.4 for each in pygame.Color(color)[:3])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize(("theme", "least"), [(colors.LIGHT, 4.5), (colors.DARK, 4)])
def test_text_stands_out_from_its_ground(theme, least):
    inks = [colors.TEXT, colors.SOFT, colors.FAINT, colors.ACCENT_TEXT, colors.GOOD_TEXT]
    for ink in [*inks, *palette.JUDGEMENTS.values()]:
        for ground in (colors.BACKGROUND, colors.PANEL, colors.SUNKEN, colors.STRIPE):
            darker, lighter = sorted(luminance(theme[each]) + 0.05 for each in (ink, ground))
            assert lighter / darker >= least, (ink, ground)


def test_the_look_changes_at_once_and_is_kept(window):
    user = window(size=(1280, 800), black="human")
    usual = user.app.widgets.canvas.scale
    user.click("Present", "Light theme", "Keys")
    user.key("f10", "escape")
    user.drag("e2", "e4")
    assert user.moves == ["e4"]
    user.send(*[pygame.Event(pygame.KEYDOWN, key=pygame.K_F11, mod=0, unicode="")] * 3)  # It is held.
    user.key("f11")
    assert user.app.display.window.get_surface().size == user.app.widgets.canvas.size

    user = window(size=None)
    settings = user.session.settings
    assert (settings.full_screen, settings.width, settings.height) == (True, 1280, 800)
    user.key("escape", "f11")
    assert user.app.widgets.canvas.scale > 1.2 * usual
    assert user.picture().get_at((2, 2)) == pygame.Color(colors.LIGHT[colors.PANEL])


def test_space_does_what_the_status_line_says(window, words):
    user = window(size=(1280, 800))
    user.play("e4")
    assert "pauses the game" in words(user)
    user.write(" ")
    assert "goes on with the game" in words(user)
    user.click("Messages tab")
    assert "plays the messages" in words(user)
    assert not [each for each in user.app.widgets.targets if "Space" in each.tip]
    user.write(" ")
    assert "pauses the messages" in words(user)
    assert user.session.playback.playing and user.session.engines.paused


def test_each_stop_of_the_tour_shows_what_its_words_say(window, words):
    user = window(size=(1280, 800))
    user.key("f2")

    def stop(title, san=None):
        user.wait(lambda: user.moves)
        assert (
            title in user.session.activity.tour.stop.title
            and user.session.activity.tour.stop.words in " ".join(words(user))
        )
        report = user.session.report
        assert san in (None, *user.moves) and report.decision.mind == user.session.activity.tour.stop.mind
        assert bool(user.session.playback) == ("messages" in title)
        user.write(" ")
        return report, report.explain(report.decision.choice)

    report, why = stop("an opinion", "Nc7+")
    assert {voice.square: voice.value for voice in why.voices if voice.value} == {chess.C7: 17}
    means = [float(report.explain(each).parts["mean"].replace("−", "-")) for each in report.decision.ranking]
    assert means[0] > max(means[1:])

    report, _ = stop("send messages", "Nc7+")
    pieces = chess.popcount(report.decision.board.occupied_co[chess.WHITE])
    asked = [event.type for event in report.events if event.type in ("ListMoves", "Appraise")]
    assert asked == ["ListMoves"] * pieces + ["Appraise"] * pieces

    report, why = stop("no reply", "Rxb6")
    bait, board = report.decision.board, report.decision.board.copy()
    assert not any(voice.value for voice in why.voices)
    for san in ("Rxb6", "Rd1"):
        board.push_san(san)
    assert board.is_checkmate()

    report, why = stop("what is near")
    board, move = report.decision.board, report.decision.move
    assert (
        board.is_capture(board.parse_san("Bxh8"))
        and chess.square_manhattan_distance(chess.B2, chess.H8) == 12
    )
    (seen,) = (str(e.content) for e in report.events if e.type == "Desires" and "bishop" in e.sender)
    assert "(radius 6)" in seen and "(kind rook)" not in seen
    assert board.piece_type_at(move.from_square) == chess.PAWN and "promote" in why.voices[0].sentence

    report, why = stop("a route", "Nd2")
    assert why.route == (chess.B1, chess.D2, chess.E4, chess.C5) and "take the pawn on c5" in why.summary
    assert report.decision.ranking[0].score > report.decision.ranking[1].score

    report, why = stop("for help")
    assert {report.sans[bid.move]: bid.score for bid in report.bids[:3]} == {"Nc3": 1, "f3": 1, "e5": 1}
    said = " ".join(voice.sentence for voice in why.voices)
    assert said.count("defend the pawn on e4") == 2 and "call for help" in said

    report, _ = stop("searches")
    assert report.decision.board == bait and not bait.is_capture(report.decision.move)
    with Engine("lookahead") as engine:
        ranking = engine.decide(bait, EFFORT, lines=bait.legal_moves.count()).ranking
    assert [each.mate for each in ranking if bait.is_capture(each.move)] == [-1]
    assert user.session.tour is None and len(STOPS) == 7


def test_the_players_game_waits_for_the_end_of_the_tour(window, data):
    user = window(clock="5+0")
    user.play("e4")
    game = user.game
    user.click("Present", "Tour of the minds")
    left = game.clocks.left(chess.WHITE)
    user.wait(lambda: user.moves)
    user.key("escape")
    user.drag("e8", "d8")
    user.key("ctrl+e")
    assert user.moves == ["Nc7+"] and game.clocks.left(chess.WHITE) == left
    user.click("Leave")
    user.play("Nf3")
    assert user.game is game and len(user.moves) == 4
    window.close()
    assert len(list((data / "games").glob("*.pgn"))) == 1
