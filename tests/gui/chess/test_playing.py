"""A game in a real window, by mouse and by key."""

import chess
import pytest
from agentchess_gui.chess.state.scene import scene_of
from agentchess_gui.chess.state.setup import Setup

from agentchess.chess.minds.catalogue import MINDS

PROMOTION = "8/1P4k1/8/8/8/8/6P1/6K1 w - - 0 1"


def test_pieces_move_by_click_by_drag_and_by_typing(window):
    user = window(black="human")
    user.click("e2", "e4")
    user.drag("e7", "e5")
    user.drag("g1", "g3")
    user.click("b1", "g1", "f3")
    user.play("nc6 f1c4 bc5")
    user.drag("e1", "h1")
    assert user.moves == ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "O-O"]

    user.play("Ke2")
    assert (len(user.moves), user.session.notice.text) == (7, "'Ke2' is an illegal move")
    user.key("ctrl+f")
    assert user.place("a1")[1] < user.place("a8")[1]
    user.click("g8", "f6")
    assert user.moves[-1] == "Nf6"


def test_a_promotion_can_be_cancelled_and_then_chosen(window):
    user = window(black="human", fen=PROMOTION)
    for cancel in (lambda: user.key("escape"), lambda: user.click("Cancel"), lambda: user.click("h3")):
        user.drag("b7", "b8")
        assert "Knight" in user.names
        cancel()
        assert (user.moves, "Knight" in user.names) == ([], False)
    user.click("b7", "b8", "Knight")
    user.key("ctrl+z")
    assert user.moves == []
    user.drag("b7", "b8")
    user.write("r")
    assert user.moves == ["b8=R"]


def test_the_move_list_is_stepped_through_without_changing_the_game(window):
    user = window(black="human")
    user.play("Nf3 Nf6 Nc3 Nc6")
    user.click("Nf6")
    assert user.session.line.ply == 2
    user.drag("e2", "e4")
    for key, ply in ("left", 1), ("home", 0), ("left", 0), ("right", 1), ("end", 4):
        user.key(key)
        assert user.session.line.ply == ply
    assert user.moves == ["Nf3", "Nf6", "Nc3", "Nc6"]


def test_arrows_are_drawn_and_rubbed_out_with_the_right_button(window):
    user = window()
    user.drag("e2", "e4", button=3)
    user.click("d4", button=3)
    assert [arrow[:2] for arrow in scene_of(user.session).arrows] == [
        (chess.E2, chess.E4),
        (chess.D4, chess.D4),
    ]
    user.drag("e2", "e4", button=3)
    assert len(scene_of(user.session).arrows) == 1
    user.click("a5")
    assert not scene_of(user.session).arrows


def test_resigning_asks_first_and_a_rematch_swaps_colours(window):
    user = window()
    user.click("Resign", "Play on")
    assert user.game.live
    user.click("Resign", "Resign")
    assert user.game.ending == ("0-1", "resignation")
    user.click("Rematch")
    user.wait_for_turn()
    assert (user.game.humans, user.session.flipped, len(user.moves)) == ([chess.BLACK], True, 1)


def test_draws_are_claimed_agreed_and_declined(window):
    user = window(black="human")
    user.play("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6")
    assert "Claim draw" not in user.names
    user.play("Ng1")
    user.click("Claim draw", "Claim with Ng8")
    assert (user.game.ending, len(user.moves)) == (("1/2-1/2", "threefold repetition"), 8)
    user.click("Take back")
    user.play("Ng8")
    user.click("Claim draw")
    assert user.game.ending == ("1/2-1/2", "threefold repetition")
    user.click("Take back", "Take back", "Offer draw", "Agree to a draw")
    assert user.game.ending == ("1/2-1/2", "agreement")

    for fen, ending in (chess.STARTING_FEN, None), (PROMOTION, ("1/2-1/2", "agreement")):
        user.session.start(Setup(fen=fen))
        user.key("ctrl+d")
        assert user.game.ending == ending


@pytest.mark.parametrize(
    ("fen", "ending"),
    [
        ("7k/8/8/8/8/8/6P1/6K1 w - - 0 1", ("1-0", "time forfeit")),
        ("7k/7p/8/8/8/8/8/6K1 w - - 0 1", ("1/2-1/2", "timeout against insufficient material")),
        ("3k4/8/1p2p2p/1P2P2P/8/8/8/4K3 w - - 0 1", ("1/2-1/2", "timeout against insufficient material")),
    ],
)
def test_the_flag_falls_by_itself(window, fen, ending):
    user = window(black="human", fen=fen, clock="0.003+0")
    user.play("Kf1")
    user.wait(lambda: user.game.ending)
    assert user.game.ending == ending


def test_resigning_to_a_lone_king_is_a_draw(window):
    user = window(fen="4k3/8/8/8/8/8/8/3QK3 w - - 0 1")
    user.click("Resign")
    assert "drawn" in user.app.dialog._text
    user.click("Resign")
    assert user.game.ending == ("1/2-1/2", "resignation against insufficient material")


@pytest.mark.parametrize(
    ("mind", "fen", "plies", "reason"),
    [
        ("lookahead", "5k2/2K5/8/8/7r/8/8/4R3 w - - 100 90", 0, "fifty-move rule"),
        ("lookahead", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 100 90", 1, "checkmate"),
        ("greedy", "5k2/2K5/8/8/7r/8/8/8 w - - 99 90", 1, "fifty-move rule"),
        ("greedy", "5k2/2K5/8/8/7r/8/8/7R w - - 100 90", 1, None),
    ],
)
def test_an_engine_claims_a_draw_unless_it_stands_better(window, mind, fen, plies, reason):
    user = window(white=mind, black="human", fen=fen, movetime=0.2)
    user.wait(lambda: user.moves or user.game.ending)
    assert (len(user.moves), user.game.ending and user.game.ending.reason) == (plies, reason)


def test_two_engines_are_paused_and_stepped(window):
    user = window(white="greedy", black="classic", paused=True)
    for count in (1, 2):
        user.click("One move")
        user.wait(lambda count=count: len(user.moves) == count)
    user.idle(0.9)
    assert len(user.moves) == 2
    user.write(" ")
    user.wait(lambda: len(user.moves) == 4)


def test_every_choice_of_the_new_game_dialog_reaches_the_game(window):
    user = window()
    user.click("New game")
    user.key("page down", "up")  # The list is longer than this small window.
    user.click("greedy", "Black", "3+2", "Built in", "Chess960", "Start")
    setup = user.game.setup
    assert (setup.white, setup.black, setup.clock, setup.book) == ("greedy", "human", "3+2", "builtin")
    assert user.game.board.chess960

    user.click("New game", "Two engines", "White: classic")
    user.key("page down", "up")
    user.click("random", "None", "FEN")
    user.write("8/8/8/8/8/8/8/8 w")
    user.key("return")
    assert user.app.dialog and user.game.setup == setup
    user.key("ctrl+a")
    user.write(PROMOTION)
    user.key("return")
    assert user.game.setup == Setup("random", "greedy", book="builtin", fen=PROMOTION)


def test_a_new_game_is_chosen_with_the_keys_alone(window):
    user = window()
    user.write("?")
    assert user.app.dialog.title == "Keys"
    user.key("escape", "ctrl+n", "down", "down", "up", "down", "return")
    assert user.game.setup.black == MINDS.names()[2]
    user.key("ctrl+n", "tab", "tab", "tab", "shift+tab")
    user.write(" ")
    user.key("return")
    assert user.game.humans == [chess.WHITE, chess.BLACK]


def test_a_screen_with_two_pixels_to_a_point_is_drawn_in_full_and_takes_clicks(window):
    class Dense:
        """X11 has no such screens, so this halves the size that a real window reports."""

        size = 800, 600

        def __getattr__(self, name):
            return getattr(real, name)

    user = window(size=(1600, 1200), black="human")
    real, user.app.display.window = user.app.display.window, Dense()
    user.send()
    assert user.app.widgets.canvas.scale == 1.8 and user.place("h1")[1] < 600
    user.drag("e2", "e4")
    user.drag("e7", "e5")
    user.click("Take back")
    assert user.moves == ["e4"]


def test_a_resized_window_takes_clicks_where_it_draws(window):
    user = window(black="human")
    for size, move in ((1500, 900), ("e2", "e4")), ((820, 950), ("e7", "e5")):
        user.app.display.window.size = size
        user.wait(lambda size=size: user.picture().size == size)
        user.drag(*move)
        screen = user.app.widgets.canvas.rect
        assert all(screen.contains(target.rect) for target in user.app.widgets.targets)
    user.click("Take back")
    assert user.moves == ["e4"]
