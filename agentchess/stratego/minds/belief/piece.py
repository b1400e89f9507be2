"""One piece: what it remembers, what it tells the others, and what it bids."""

import random
from collections import deque
from typing import NamedTuple

from agentchess.core.actors.messages import Message
from agentchess.core.actors.mind import MemberMind
from agentchess.core.actors.talk import ALL, Letter
from agentchess.stratego.army import Soldier
from agentchess.stratego.board import NEIGHBOURS, Move, distance
from agentchess.stratego.minds.belief import reasons
from agentchess.stratego.minds.belief.beliefs import Conduct, Sign
from agentchess.stratego.minds.belief.duels import duel, fighter
from agentchess.stratego.minds.belief.levels import Level
from agentchess.stratego.minds.belief.masks import BESIDE, squares_of
from agentchess.stratego.minds.belief.messages import Auction, MakeWay, Sighting, Tender, Watch
from agentchess.stratego.minds.belief.outlook import Outlook, outlook_for
from agentchess.stratego.minds.belief.routes import Route, best_route, peril, prospects, refuges
from agentchess.stratego.minds.belief.skirmish import NEAR, Skirmish
from agentchess.stratego.percept import Percept
from agentchess.stratego.pieces import Rank

ROUTE_WEIGHT = 1.5
FIRST_MOVE = 0.5
"""A piece that has never moved may pass for a bomb. Its routes count for this share."""
CROWDED = 0.5
"""So do routes on which teammates stand."""
MEMORY = 60
"""For how many plies a piece counts its moves as repeated."""
PATIENCE = 8
"""For how many plies a request to make way holds."""


class Option(NamedTuple):
    """A move, and the parts of its bid."""

    move: Move
    fight: float
    route: float
    courtesy: float
    habit: float

    @property
    def amount(self) -> float:
        return self.fight + self.route + self.courtesy + self.habit


class BeliefPiece(MemberMind[Soldier]):
    def __init__(self, me: Soldier, level: Level) -> None:
        super().__init__(me)
        self._level = level
        self._square = me.origin
        self._signs: frozenset[Sign] = frozenset()
        self._requests: list[MakeWay] = []
        self._moves: deque[tuple[int, Move]] = deque()
        """Its recent ones, each with its ply."""

    def read(self, letter: Letter) -> None:
        if isinstance(message := letter.content, Sighting):
            self._signs = self._signs.union(message.signs)
        elif isinstance(message, MakeWay):
            self._requests.append(message)

    def answer(self, question: Message) -> Message:
        assert isinstance(question, Watch | Auction)
        self._find_myself(question.percept)
        return self._watch(question) if isinstance(question, Watch) else self._bid(question)

    def _find_myself(self, percept: Percept) -> None:
        piece = percept.board[self._square]
        if piece is None or piece.origin != self.me.origin:
            origins = [piece and piece.origin for piece in percept.board]
            self._square = origins.index(self.me.origin)

    def _watch(self, question: Watch) -> Sighting:
        (source, target), board = question.move, question.percept.board
        seen = set()
        # If it has just been attacked, the enemy may not have known its rank before.
        for square in {target, *NEIGHBOURS[self._square]} if target != self._square else ():
            if (enemy := board[square]) is None or enemy.rank is not None:
                continue
            if square != target or distance(source, self._square) == 1:
                seen.add(Sign(enemy.origin, Conduct.SPARED, self.me.rank))
            elif distance(target, self._square) == 1:
                seen.add(Sign(enemy.origin, Conduct.APPROACHED, self.me.rank))
        sighting = Sighting(tuple(sorted(seen - self._signs)))
        if sighting.signs:
            self._signs |= seen
            self.tell(ALL, sighting)
        return sighting

    def _bid(self, auction: Auction) -> Tender:
        percept, square = auction.percept, self._square
        self._remember(auction)
        outlook = outlook_for(percept.side, percept.board, percept.captured, self._signs, impatience(auction))
        beliefs = outlook.beliefs if auction.explain else None
        moves = [move for move in percept.moves if move.source == square]
        if moves and self._level.lapses and random.Random(auction.seed).random() < self._level.lapses:
            dice = random.Random(auction.seed + self.me.origin + 1)
            return Tender(dice.choice(moves), dice.random(), ("moves without thinking",), beliefs)

        route = self._plan(outlook, percept.ply)
        request = max(self._requests, key=lambda each: each.amount, default=None)
        if not moves:
            if request is not None and request.ply >= percept.ply - PATIENCE // 2:
                self._pass_on(outlook, request, percept.ply)
            return Tender(None, 0.0, ("cannot move",), beliefs)
        options = self._options(auction, outlook, moves, route, request)
        # The lot only settles ties.
        best = max(options, key=lambda each: (each.amount, hash((auction.seed, each.move))))
        said = reasons.of(outlook, route, *best) if auction.explain else ()
        return Tender(best.move, best.amount, said, beliefs)

    def _remember(self, auction: Auction) -> None:
        ply, square = auction.percept.ply, self._square
        if auction.last is not None and auction.last.target == square:
            self._moves.append((ply, auction.last))
        while self._moves and self._moves[0][0] < ply - MEMORY:
            self._moves.popleft()
        if self._requests:
            self._requests = [r for r in self._requests if r.square == square and r.ply >= ply - PATIENCE]

    def _plan(self, outlook: Outlook, ply: int) -> Route | None:
        """Its best route. If a teammate stands on the first square of that, it is asked to make way."""
        square, rank, me = self._square, self.me.rank, outlook.cells[self._square]
        assert me is not None
        goals, dangers = prospects(outlook, fighter(True, me.chances, me.revealed, True, 0))
        if BESIDE[square] & outlook.enemy & outlook.active:
            goals = {**goals, **refuges(outlook, square, me)}
        if self._moves:
            goals = {goal: worth * self._interest(outlook, goal) for goal, worth in goals.items()}
        free = best_route(square, rank, goals, outlook.empty & ~dangers)
        if (free and len(free.rings) <= 4) or (rank is Rank.SCOUT and free):
            return free
        friends = outlook.own & outlook.active
        crowded = best_route(square, Rank.SPY, goals, (outlook.empty | friends) & ~dangers)
        if crowded is None or (free and free.worth >= CROWDED * crowded.worth):
            return free
        crowded = crowded._replace(worth=CROWDED * crowded.worth)
        ahead = crowded.rings[-2] & BESIDE[square]
        if ahead & ~friends:
            return crowded
        blocker = max(squares_of(ahead), key=lambda each: (BESIDE[each] & outlook.empty).bit_count())
        amount = self._urge(outlook) * crowded.progress(blocker)
        self._ask(outlook, MakeWay(blocker, _way(crowded, blocker, outlook.empty) | 1 << square, amount, ply))
        return free

    def _interest(self, outlook: Outlook, goal: int) -> float:
        """A piece tires of a chase, which leaves the turn to a teammate who can cut the enemy off."""
        if not outlook.active >> goal & 1 or not outlook.enemy >> goal & 1:
            return 1.0
        squares = [move.target for _, move in self._moves]
        return float(0.7 ** (len(squares) - len(set(squares))))

    def _urge(self, outlook: Outlook) -> float:
        me = outlook.cells[self._square]
        return ROUTE_WEIGHT * (1 if me and (me.moved or me.revealed) else FIRST_MOVE)

    def _ask(self, outlook: Outlook, request: MakeWay) -> None:
        piece = outlook.board[request.square]
        assert piece is not None and piece.rank is not None
        self.tell(Soldier(piece.side, piece.rank, piece.origin).name, request)

    def _pass_on(self, outlook: Outlook, request: MakeWay, ply: int) -> None:
        """It is boxed in itself."""
        for square in squares_of(BESIDE[self._square] & outlook.own & outlook.active):
            if BESIDE[square] & outlook.empty:
                self._ask(outlook, MakeWay(square, request.route, 0.7 * request.amount, ply))

    def _options(
        self,
        auction: Auction,
        outlook: Outlook,
        moves: list[Move],
        route: Route | None,
        request: MakeWay | None,
    ) -> list[Option]:
        square, me = self._square, outlook.cells[self._square]
        assert me is not None
        skirmish, waiting = None, 0.0
        if NEAR[square] & outlook.enemy & outlook.active or any(
            (BESIDE[move.target] | 1 << move.target) & outlook.enemy for move in moves if move.steps == 1
        ):
            skirmish = Skirmish(outlook, square, self._level.depth)
            waiting = skirmish.after_waiting()
        urge = self._urge(outlook)
        # A side that is not behind would in the end rather lose a piece than be chased into a draw.
        boredom = 0.5 + (auction.quiet / 20 if outlook.prices.lead > 0.45 else 0)
        options = []
        for move in moves:
            target, fight, courtesy = move.target, 0.0, 0.0
            enemy, far = outlook.cells[target], target not in NEIGHBOURS[square]
            progress = urge * route.progress(target) if route else 0.0
            if far and enemy is None and progress <= 0:
                continue
            if far:
                shown = fighter(True, me.chances, True, True, 0)
                fight = duel(outlook.prices, me, enemy).gain if enemy else -peril(outlook, shown, target)
            elif skirmish is not None:
                fight = skirmish.after(move) - waiting
            if request is not None and enemy is None:
                courtesy = request.amount * (0.6 if request.route >> target & 1 else 1)
            repeats = sum(each == move for _, each in self._moves) if enemy is None else 0
            habit = -boredom * repeats - (0 if me.moved or enemy or progress > 0 or courtesy else 0.3)
            options.append(Option(move, fight, max(progress, 0) if enemy else progress, courtesy, habit))
        return options or [Option(moves[0], 0.0, 0.0, 0.0, -1.0)]


def _way(route: Route, square: int, empty: int) -> int:
    """One shortest way on from a square that is a step along the route, over empty squares if it can."""
    way = 1 << square
    for ring in route.rings[-3::-1]:
        ahead = ring & BESIDE[square]
        square = next(squares_of(ahead & empty or ahead))
        way |= 1 << square
    return way


def impatience(auction: Auction) -> float:
    """It grows while nobody fights, and near the turn limit: in steps, so that duels can be reused."""
    left = auction.percept.plies_left
    hurry = 0 if left is None else max(0, 600 - left) // 100
    return 2.0 + (auction.quiet // 8) * (3 + 2 * hurry) + 4 * hurry
