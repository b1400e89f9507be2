"""A person at the window of Risk."""

import pygame

from agentchess.core.referee.stored import read_game
from agentchess.risk.cards import sets_in
from agentchess.risk.odds import conflict
from agentchess.risk.percept import Phase
from agentchess.risk.rules import Risk
from tests.gui.risk.driver import islands


def test_a_whole_game_on_a_map_from_a_file_ends_with_its_places(window, words, data, tmp_path):
    (path := tmp_path / "islands.txt").write_text(islands(2, 1), encoding="utf-16")
    user = window()
    user.drop(path)
    user.wait(lambda: "12 countries" in words(user))
    user.click("2", "Picked", "Orange: mars", "stinky", "Start")
    assert user.course.setup.game == Risk(2, "picked", map_text=user.view.map.text)
    user.start("@human", "stinky", countries="picked", map_text=user.view.map.text)
    user.play_until(lambda: False)
    assert {"You win", "1st", "Blue: You", "holds 12 of 12", "2nd", "Orange: stinky"} <= set(words(user))
    window()
    (kept,) = data.glob("risk/games/*.jsonl")
    assert read_game(kept, Risk)[1].places == (1, 2)


def test_a_turn_from_the_odds_to_fortifying_and_its_resumption(window, words):
    user = window("@human", "communist", "communist", seed=2)
    start = user.view.mine()[0]
    x, y = user.place(user.view.map.names[start])
    kinds = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    user.send(*[pygame.Event(kind, pos=(x, y), button=1) for kind in kinds * 3])
    user.wait(lambda: user.view.armies[start] == 4)  # No click is lost, however quick.
    user.play_until(lambda: user.view.phase is Phase.ATTACK)

    source, target = user.best_attack()
    before = user.view.armies
    user.on(target)
    assert user.session.orders.source == source
    assert conflict(before[source] - 1, before[target]).win > 0.995
    assert f">99% to take {user.view.map.names[target]}" in words(user)
    user.click("3 dice", "Throw once")
    user.settle()
    assert len(user.session.news.battle.last_throw.attack) == 2
    user.key("ctrl+z")
    user.settle()
    assert user.view.armies == before

    user.on(source, target, target)
    most = user.view.conquest.most
    user.key("down", "down", "return")
    user.settle()
    assert (user.view.armies[source], user.view.armies[target]) == (3, most - 2)
    user.click("Fortify")
    user.on(source, target)
    user.click("Fewer", "Move")
    user.settle()
    assert (user.view.armies[source], user.view.armies[target]) == (2, most - 1)

    left = str(user.session.board)
    user = window()
    user.click("Resume")
    user.wait(lambda: user.app.dialog)
    user.key("return")
    user.wait(lambda: user.course.awaited == 0)
    assert str(user.session.board) == left
    user.write("e")
    user.await_turn()
    assert (user.view.round, len(user.view.cards)) == (2, 1)


def test_a_click_on_the_land_counts_and_one_on_an_enemy_is_explained(window, words):
    user = window("@human", "angry", size=(1280, 800))
    view, ground = user.view, user.app.board.ground
    for country in view.mine()[0], view.countries_of(1)[0]:
        x, y = ground.place(country)
        beside = [(round(x + dx), round(y)) for dx in (-18, 18) if ground.country_at((x + dx, y)) == country]
        user.click(beside[0])
        user.settle()
    assert (user.view.armies[view.mine()[0]], user.view.to_place) == (2, 3)
    assert f"{view.map.names[country]} is another player's." in words(user)


def test_a_set_is_traded_and_a_person_who_resigns_is_told_its_place_once(window, words):
    user = window("@human", "communist", "stinky", map_text=islands(2, 2), rounds=12)
    user.play_until(lambda: user.view.phase is Phase.PLACE and sets_in(user.view.cards))
    before = user.view
    user.click("Trade cards for 5", "Trade for 5 armies")
    user.settle()
    assert (user.view.to_place, len(user.view.cards)) == (before.to_place + 5, len(before.cards) - 3)
    user.click("Resign", "Resign")
    user.wait(lambda: "Blue finishes 3rd of 3." in words(user))
    user.click("Skip to the end")
    user.wait(lambda: user.app.dialog)
    assert {"3rd", "Blue: You", "Look at the map"} <= set(words(user))


def test_a_large_map_is_zoomed_and_dragged_to_any_country(window):
    user = window("@human", "quo", map_text=islands(6, 5))
    names = set(user.view.map.names)
    assert names <= set(user.names)
    user.click(*["Zoom in"] * 3)
    seen = names & set(user.names)
    assert 0 < len(seen) < len(names) / 3
    user.drag((20, 100), (700, 440))
    assert names & set(user.names) - seen
    user.write("n")
    user.key("return")
    user.settle()
    first = user.view.mine()[0]
    assert user.view.armies[first] == 2 and user.view.map.names[first] in user.names


def test_a_person_who_is_eliminated_may_watch_the_rest(window, words):
    players = "@human", "angry", "angry", "communist", "communist"
    user = window(*players, map_text=islands(2, 1), rounds=30, seed=5)
    while not user.app.dialog:
        view = user.view
        attacks = [(own, other) for own in view.mine() if view.movable(own) for other in view.enemies(own)]
        if view.to_place:
            user.on(min(view.mine(), key=view.armies.__getitem__), button=3)
        elif attacks and not view.conquest:
            user.session.orders.clear()
            user.on(*attacks[0], attacks[0][1])
        else:
            user.click("Move in" if view.conquest else "End turn")
        user.await_turn()
    history = user.course.history
    assert "You are out" in words(user)
    assert any(note.endswith("eliminates Blue") for _, note in history.notes)
    user.settle()
    played = len(history)
    user.click("Watch the rest")
    user.wait(lambda: len(history) > played)
