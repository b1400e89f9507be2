"""The page to hand out, in a real browser."""

import re
import shutil
from dataclasses import replace

import chess
import pytest
from playwright.sync_api import expect, sync_playwright

from agentchess.chess.traces import LEGEND
from agentchess.core.traces.folding import fold
from agentchess.core.traces.legend import Legend
from agentchess.core.traces.views import Showing, save_view
from tests.core.traces.crowd import crowd
from tests.core.traces.played import played

CHROMIUM = shutil.which("chromium")
FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
]
MARKUP = "</script><!--<img src=x onerror=alert(1)><b>$x$ ${trace} &amp; \u2028\x1b\ud800"

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not installed")


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS).new_page(offline=True)


@pytest.fixture
def opened(tab, tmp_path):
    """Opens the page of a trace. No page may log an error, or ask for anything but its own file."""
    path, faults = tmp_path / "trace.html", []

    def note_fault(fault):
        faults.append(str(fault))

    def note_request(request):
        if request.url != path.as_uri() and not request.url.startswith("data:"):
            faults.append(request.url)

    def open_page(events, legend=LEGEND, size=(1280, 720)):
        save_view(path, Showing(fold(events, legend)))
        tab.set_viewport_size({"width": size[0], "height": size[1]})
        tab.goto(path.as_uri())
        return tab

    listeners = {"console": note_fault, "pageerror": note_fault, "request": note_request}
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert faults == []


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def square_of(page, name):
    board, agent = (
        page.locator(each).first.bounding_box() for each in ("image", f".agent:has-text('{name}')")
    )
    side = board["width"] / 8.28
    file = (agent["x"] + agent["width"] / 2 - board["x"]) / side - 0.28
    return chess.square_name(
        chess.square(int(file), 7 - int((agent["y"] + agent["height"] / 2 - board["y"]) / side))
    )


def test_it_opens_folded_and_steps_by_phase_round_and_message(opened):
    page = opened(played())
    names = ["muster", "request", "moves", "opinions", "choice", "update"]
    assert page.locator(".row b").all_inner_texts() == names
    press(page, "ArrowRight ArrowRight")
    assert "asks 16 pieces for their moves" in page.inner_text("#step")
    assert [page.locator(f".arrow.{kind}").count() for kind in ("question", "reply")] == [16, 16]

    press(page, "3")
    assert (page.inner_text("#count"), page.locator(".arrow").count()) == ("Message 36 of 135", 1)
    page.click("#step button")
    assert "Offer" in page.inner_text("#step h2")
    assert "answers #36 ListMoves" in page.inner_text("#step")
    press(page, "2")
    page.click("#next")
    assert page.inner_text("#step h2") == "opinions · round 1"
    press(page, "ArrowDown")
    assert page.title().startswith("Black plays")


def test_a_click_follows_a_piece_and_keeps_the_place(opened):
    page = opened(played())
    press(page, "ArrowRight ArrowRight")
    page.click(".agent:has-text('Pawn e4')")
    assert page.inner_text("#step h2") == "moves"
    own = [
        each for each in played() if each.decision == 1 and "white.pawn-e4" in (each.sender, each.receiver)
    ]
    assert page.locator(".message .facts").all_inner_texts() == [f"#{each.order}" for each in own]

    page.select_option("#type", "Offer")
    (row,) = page.locator(".row.message").all_inner_texts()
    assert "exd5" in row
    page.fill("#search", "no such words")
    assert page.inner_text("#step") == "No message matches"
    press(page, "Escape")
    assert (page.inner_text("#step h2"), page.locator(".row.message").count()) == ("moves", 0)
    page.fill("#search", "opinions bb5+ 17")
    assert "Bishop f1 → white.supervisor" in page.inner_text("#list")


def test_both_pieces_move_when_the_king_castles(opened):
    page = opened(played("rules", "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/2N2N2/PPPP1PPP/R1BQK2R w KQkq -", 1))
    assert "O-O" in page.title()
    assert [square_of(page, name) for name in ("King e1", "Rook h1", "Rook a1")] == ["e1", "h1", "a1"]
    press(page, "End")
    assert [square_of(page, name) for name in ("King e1", "Rook h1", "Rook a1")] == ["g1", "f1", "a1"]


def test_a_game_without_a_board_plays_to_its_end(opened):
    page = opened(crowd(rounds=3), Legend())
    assert (page.locator(".agent").count(), page.locator("image").count()) == (44, 0)
    page.select_option("#speed", "16")
    press(page, "2 Space")
    expect(page.locator("#count")).to_have_text("Round 5 of 5", timeout=60_000)
    assert page.inner_text("#play") == "Play"
    page.click("#back")
    assert page.locator(".arrow.letter").count() == 84


def test_only_the_team_that_talks_is_drawn(opened):
    theirs = [replace(each, decision=1) for each in played() if each.decision == 2 and each.phase == "muster"]
    page = opened([*theirs, *(each for each in played() if each.decision == 1)], Legend())
    for team in "black", "white":
        names = page.locator(".agent title").all_text_contents()
        assert {name.partition(".")[0] for name in names} == {"board", "listener", team}
        press(page, "ArrowRight")


def test_what_agents_write_stays_text(opened, tmp_path):
    event = replace(played()[0], sender=MARKUP, type=MARKUP, phase=MARKUP, content={MARKUP: MARKUP})
    page = opened([event], Legend())
    press(page, "3")
    assert page.inner_text("#step").count(MARKUP.partition(" \u2028")[0]) == 4
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
    source = (tmp_path / "trace.html").read_text(encoding="utf-8")
    assert "default-src 'none'" in source and "unsafe-" not in source
    assert not re.search("https?:|@import", source)


@pytest.mark.parametrize("size", [(360, 640), (1024, 768), (1920, 1080)])
def test_everything_is_in_sight_in_both_themes(opened, size):
    page = opened(played(), size=size)
    press(page, "ArrowRight ArrowRight 3")
    for part in "#board", "#step", "#search", "#next", "#speed", ".row[aria-current=true]":
        box = page.locator(part).bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= size[0], part
        assert 0 <= box["y"] < box["y"] + box["height"] <= size[1], part
    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.click("#theme")
    assert page.evaluate(background) != light
