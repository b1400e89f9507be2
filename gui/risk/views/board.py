"""The map, with the armies, the last action, a person's choice or an auction on it."""

import itertools
import math
from collections.abc import Collection
from functools import partial

from pygame import FRect

from agentchess.risk.actions import Attack, Fortify, Pick, Place
from agentchess.risk.drawing.emblems import INK
from agentchess.risk.drawing.globe import ways
from agentchess.risk.layout import layout
from agentchess.risk.map import Map, classic_map
from agentchess.risk.percept import NOBODY, Percept, Phase
from agentchess.risk.state import Battle
from agentchess.risk.tables import win_chance

from ...toolkit.paint import colors, sprites
from ...toolkit.paint.blocks import draw_progress
from ...toolkit.paint.canvas import SMALL, Canvas, Point
from ...toolkit.paint.rects import cut_left, cut_right
from ...toolkit.paint.widgets import Widgets
from .. import words
from ..auction import Auction
from ..session import AGENTS, Session
from .art import SEA, draw_badge, draw_die, draw_rimmed
from .graph import Graph
from .world import World

DIMMED = -0.3
SMALLEST_NUMBERED = 18


class BoardView:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.ground: World | Graph | None = None
        """None while a map is being laid out."""
        self.lit: Collection[int] = ()
        """The countries that the panel points at, for one frame."""
        self._map: Map | None = None
        self._followed: int | None = None

    def draw(self, ui: Widgets, room: FRect) -> None:
        session, canvas, view = self.session, ui.canvas, self.session.view
        self._room, (lit, self.lit) = room, (self.lit, ())
        if (ground := self._ground_of(view.map)) is None:
            canvas.box(room, SEA)
            canvas.text("Laying out the map", room, align="center")
            draw_progress(ui, FRect(room.centerx - 100, room.centery + 20, 200, 6), None)
            return
        auction = session.auction if session.tab == AGENTS else None
        chosen = self._chosen()
        self._follow(ground, chosen, session)
        ground.draw(ui, room, view.owners, self._shades(view, lit))
        within = room.inflate(-ground.badge / 2, -ground.badge / 2)
        self._seen = dict.fromkeys(
            each for each in view.map.countries if within.collidepoint(ground.place(each))
        )
        pointed = self.country_at(ui.pointer)
        marked = [each for each in self._seen if each in chosen or each == pointed]
        for country in marked + [each for each in lit if isinstance(ground, Graph) and each in self._seen]:
            ground.outline(canvas, country)
        for country in () if auction else self._seen if ground.named else marked:
            ground.name(canvas, country, view.owners[country])
        if auction:
            self._draw_goals(canvas, auction, session.focus if pointed is None else pointed)
        elif not session.playback:
            self._draw_move(canvas)
        for country in self._seen:
            self._draw_armies(ui, view, country)
        if auction:
            self._draw_bids(canvas, ground, auction)
        elif not session.playback:
            self._draw_tags(canvas, view)
        if not auction and session.news and session.news.battle:
            self._draw_battle(canvas, session.news.seat, session.news.battle)
        if isinstance(ground, Graph):
            ground.draw_zoom(ui)

    def country_at(self, point: Point) -> int | None:
        return self.ground.country_at(point) if self.ground and self._room.collidepoint(point) else None

    def place(self, country: int) -> Point | None:
        """At the edge of the map, for one that is out of sight."""
        return FRect(self.ground.place(country), (0, 0)).clamp(self._room).topleft if self.ground else None

    def _ground_of(self, world: Map) -> World | Graph | None:
        def take(shares: tuple[Point, ...]) -> None:
            self.ground = Graph(world, shares) if world == self._map else self.ground

        if world is not self._map:
            self._map, self.ground = world, World() if world is classic_map() else None
            if self.ground is None:
                self.session.background.run(partial(layout, world), take, self.session.complain)
        return self.ground

    def _chosen(self) -> list[int]:
        session = self.session
        ends = (session.orders.source, session.orders.target) if session.my_turn else ()
        return [each for each in (*ends, session.focus) if each is not None]

    def _follow(self, ground: World | Graph, chosen: list[int], session: Session) -> None:
        action = session.news and session.news.action
        latest = chosen[-1] if chosen else action.target if isinstance(action, Attack) else None
        if latest is not None and latest != self._followed:
            ground.bring_into_sight(latest)
        self._followed = latest

    def _shades(self, view: Percept, lit: Collection[int]) -> dict[int, float]:
        """What can be clicked stands out from the rest."""
        session = self.session
        if not lit and session.my_turn and (view.to_place or session.orders.source is not None):
            lit = {*session.orders.candidates(), *self._chosen()}
        return {each: 0 if each in lit else DIMMED for each in view.map.countries} if lit else {}

    def _draw_armies(self, ui: Widgets, view: Percept, country: int) -> None:
        assert self.ground is not None
        place, side = self.ground.place(country), self.ground.badge
        owner, name, count = view.owners[country], view.map.names[country], view.armies[country]
        draw_badge(ui.canvas, place, owner, side, str(count) if count and side >= SMALLEST_NUMBERED else "")
        held = "free" if owner == NOBODY else f"{words.colour(owner)}, {words.armies(count)}"
        tip = f"{name} ({view.map.continent_of[country].name}): {held}"
        ui.area(
            name, FRect(0, 0, side, side).move_to(center=place), partial(self.session.click, country), tip
        )

    def _draw_move(self, canvas: Canvas) -> None:
        session, orders = self.session, self.session.orders
        if session.my_turn and orders.source is not None:
            if orders.target is not None:
                self._draw_arrow(canvas, orders.source, orders.target, INK, 5)
        elif session.news and isinstance(action := session.news.action, Attack | Fortify):
            color = "#b3231a" if isinstance(action, Attack) else colors.NAVY
            self._draw_arrow(canvas, action.source, action.target, color, 5)

    def _draw_tags(self, canvas: Canvas, view: Percept) -> None:
        session, orders = self.session, self.session.orders
        if session.my_turn and orders.source is not None:
            for target in orders.candidates() if orders.phase is Phase.ATTACK else ():
                chance = win_chance(view.armies[orders.source] - 1, view.armies[target])
                if target != orders.target:  # Its tag would hide the arrow.
                    self._draw_tag(canvas, target, words.percent(chance), colors.INK)
            return
        placed: dict[int, int] = {}
        for news in reversed(session.board.log):
            if not isinstance(news.action, Place | Pick) or news.seat != session.board.log[-1].seat:
                break
            placed[news.action.country] = placed.get(news.action.country, 0) + getattr(
                news.action, "armies", 1
            )
        for country, count in placed.items():
            self._draw_tag(canvas, country, f"+{count}", colors.GOOD)
        if session.my_turn and view.phase is Phase.PLACE:
            for country in words.losses(session.board, view.seat):
                self._draw_tag(canvas, country, "lost", colors.BAD)

    def _draw_tag(self, canvas: Canvas, country: int, text: str, color: str) -> None:
        if self.ground and country in self._seen:
            x, y = self.ground.place(country)
            canvas.pill(text, (x, y - self.ground.badge / 2 - 5), color, 10.5)

    def _draw_goals(self, canvas: Canvas, auction: Auction, pointed: int | None) -> None:
        paths = [(auction.path(each), colors.ACCENT) for each in auction.won]
        for path, color in paths + ([] if pointed is None else [(auction.path(pointed), INK)]):
            for start, end in itertools.pairwise(path):
                self._draw_arrow(canvas, start, end, color, 4)

    def _draw_bids(self, canvas: Canvas, ground: World | Graph, auction: Auction) -> None:
        for country, entry in reversed(auction.entries.items()):
            if entry.value is not None and ground.named and country in self._seen:
                x, y = ground.place(country)
                draw_rimmed(
                    canvas, words.figure(entry.value), (x, y + ground.badge / 2 + 4), 12, INK, colors.WHITE
                )
            if entry.bid is not None:
                verb, color = ("won ", colors.ACCENT) if country in auction.won else ("", colors.INK)
                self._draw_tag(canvas, country, verb + words.figure(entry.bid), color)

    def _draw_arrow(self, canvas: Canvas, source: int, target: int, color: str, width: float) -> None:
        ground, start, end = self.ground, self.place(source), self.place(target)
        assert ground and start and end
        for tail, tip in ways(start, end, ground.rect.width * ground.wraps, ground.rect.left):
            length = math.dist(tail, tip)
            share = max(0.5, 1 - ground.badge * 0.42 / length) if length and tip == end else 1
            for ink, wide, reach in (
                (colors.WHITE, width + 2, share),
                (color, width, share - 2.5 / max(length, 9)),
            ):
                span = canvas.px((tip[0] - tail[0]) * reach), canvas.px((tip[1] - tail[1]) * reach)
                picture, (x, y) = sprites.arrow(*span, canvas.px(wide), ink)
                canvas.blit(picture, canvas.px(tail[0]) - x, canvas.px(tail[1]) - y)

    def _draw_battle(self, canvas: Canvas, attacker: int, battle: Battle) -> None:
        """The last throw, in which a die that lost is faint, and what the whole attack cost each side."""
        throw = battle.last_throw
        card = FRect(0, 0, 150 + 28 * len(throw.attack + throw.defence), 34)
        card.midbottom = self._room.centerx + self._room.width * 0.045, self._room.bottom - 4
        canvas.box(card, colors.PANEL, 8)
        card.inflate_ip(-10, 0)
        wins = [ours > theirs for ours, theirs in zip(throw.attack, throw.defence, strict=False)]
        for attacking, cut, seat, lost, dice in (
            (True, cut_left, attacker, battle.attacker_lost, throw.attack),
            (False, cut_right, battle.defender, battle.defender_lost, throw.defence),
        ):
            draw_badge(canvas, cut(card, 24).center, seat, 22)
            canvas.text(f"−{lost}" if lost else "0", cut(card, 38), size=SMALL, bold=True, align="center")
            row = cut(card, 28 * len(dice))
            for number, pips in enumerate(dice):
                beaten = number < len(wins) and wins[number] != attacking
                draw_die(canvas, cut_left(row, 28).center, pips, 26, attacking=attacking, lost=beaten)
