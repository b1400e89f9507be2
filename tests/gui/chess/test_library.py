import chess
from agentchess_gui.chess.library import indexed
from agentchess_gui.chess.library.plot import ticks_for
from agentchess_gui.chess.state.setup import Setup
from agentchess_gui.chess.state.tabs import Tab
from hypothesis import given
from hypothesis import strategies as st

from agentchess.chess.formats.pgn import parse_games
from agentchess.library.games import keep_game
from tests.library.saved import EXPORT, FORKED, save_games


def test_an_opening_is_found_and_analysed_or_played(window, words, tmp_path):
    user = window(black="human")
    (tmp_path / "a.tsv").write_text("A00\tFirst Test Opening\t1. a3 a6\n")
    (tmp_path / "b.tsv").write_text("B00\tSecond Test Opening\t1. e4 h5\n")
    user.click("Openings")
    user.write("grunfeld")
    user.wait(lambda: "Grünfeld Defence" in user.names)
    user.key("return")
    user.wait(lambda: not user.game.setup)
    assert " ".join(user.moves) == "d4 Nf6 c4 g6 Nc3 d5"
    assert (user.session.line.ply, user.session.tab) == (6, Tab.EXPLORER)

    user.click("Openings")
    user.write("test opening")
    user.wait(lambda: "No opening matches" in words(user))
    user.click("Add Lichess’s names…")
    user.write(str(tmp_path / "a.tsv"))
    user.key("return")
    user.wait(lambda: "Second Test Opening" in user.names)
    user.click("Second Test Opening", "Play from here")
    user.key("return")
    user.wait(lambda: user.game.live)
    assert (user.moves, "FEN" in user.game.record.headers) == (["e4", "h5"], False)
    assert (user.game.begun, user.game.plies_to_take_back, user.session.settings.setup.opening) == (
        False,
        0,
        "",
    )
    assert user.session.line.opening() == "Second Test Opening"


def test_my_games_are_searched_sorted_opened_and_resumed(window, words, data):
    (save_games(data) / "games" / "lichess.pgn").write_text(EXPORT)
    user = window(black="human")
    user.session.settings.other_names = "Club; MyAccount"
    user.session.save_settings()
    user.session.store.analyses()  # It waits for what is being written.
    user.click("My games")
    user.wait(lambda: "Game 5" in user.names)
    assert {"Rival (1650)", "classic", "Won", "Lost", "B20 Sicilian Defence", "2025-01-31 18:05"} <= set(
        words(user)
    )
    user.click("Result", "Game 1")
    user.wait(lambda: user.moves[-1:] == ["Qxe5#"])

    user.click("My games")
    user.write("unfinished")
    user.wait(lambda: "Game 1" in user.names)
    user.key("return")
    user.wait(lambda: "Go on with it" in user.names)
    user.click("Go on with it")
    assert user.game.live
    assert user.moves == ["c4", "a6"]


def test_the_explorer_follows_a_file_and_opens_its_games(window, tmp_path, monkeypatch):
    monkeypatch.setattr(indexed, "SECONDS_BETWEEN_LOOKS", 0)
    path = tmp_path / "club.pgn"
    path.write_text('[White "A"]\n1. e4 e5 1-0\n\n[White "B"]\n1. d4 d5 2. c4 0-1\n')
    user = window(black="human")
    user.click("Explorer tab")
    user.wait(lambda: "Look in a PGN file…" in user.names)
    user.click("Look in a PGN file…")
    user.write(str(path))
    user.key("return")
    user.wait(lambda: "Explore d4" in user.names)
    user.click("In club.pgn", "One player of this file…")
    user.write("b")
    user.key("return")
    user.wait(lambda: "Explore d4" in user.names)
    assert "Explore e4" not in user.names

    user.click("Explore d4")
    user.wait(lambda: "Explore d5" in user.names)
    user.click("Game 1")
    user.wait(lambda: "Leave it" in user.names)
    user.click("Leave it")
    assert (user.moves, user.session.line.ply) == (["d4", "d5", "c4"], 1)
    path.write_text('[White "B"]\n1. d4 f5 1-0\n')
    user.wait(lambda: "Explore f5" in user.names)
    path.unlink()
    user.wait(lambda: "Try again" in user.names)


def test_the_explorer_is_closed_in_a_rated_game(window):
    user = window(black="human")
    user.click("Explorer tab")
    assert "In my games" in user.names
    user.session.start(Setup(black="lookahead:rating=1200", rated=True))
    user.session.open_tab(Tab.EXPLORER)
    user.send()
    assert not {"In my games", "Explorer tab"} & set(user.names)


def test_progress_leads_from_a_missed_motif_to_its_puzzles(window, words, data, monkeypatch):
    monkeypatch.setattr(indexed, "SECONDS_BETWEEN_LOOKS", 0)
    user, themes = window(black="human"), []
    user.click("Progress")
    user.wait(lambda: "Solve puzzles" in user.names)
    keep_game(save_games(data), next(parse_games(FORKED.read_text())), chess.BLACK)
    user.wait(lambda: "Fork" in user.names and "Sicilian Defence as black" in user.names)
    user.click("Sicilian Defence as black")
    user.wait(lambda: "1 of 5 games" in words(user))
    user.key("escape")
    monkeypatch.setattr(user.app.commands, "puzzles", lambda theme: themes.append(theme))
    user.click("Fork")
    assert (themes, user.app.dialog) == (["fork"], None)


@given(st.floats(0, 3500), st.floats(0, 1500))
def test_a_plots_ticks_span_its_values(low, more):
    ticks = ticks_for(low, low + more)
    assert ticks[0] <= low + 1e-9 and low + more <= ticks[-1] + 1e-9
    assert 2 <= len(ticks) <= 5
