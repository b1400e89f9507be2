"""A piece's search of the fight around it: alpha-beta over attacks, threats and flights.

An attack is a chance node. Either side may pass, as it can move elsewhere.
"""

from math import inf

from agentchess.stratego.board import NEIGHBOURS, SQUARES, Move
from agentchess.stratego.minds.belief.duels import Fighter, duel, fighter, outcomes
from agentchess.stratego.minds.belief.masks import BESIDE, around, squares_of, step
from agentchess.stratego.minds.belief.outlook import Outlook

DISCOUNT = 0.92
"""For each ply. Without it, a sure capture could always wait."""
WORTH_A_THREAT = 6.0
EXCHANGE = 3
"""The most attacks in a row."""
SEARCHED = 0.3
"""How likely the outcome of an attack must be for threats to be tried after it."""
NODES = 60
"""For each move of the piece. After that, no more threats are tried."""

NEAR = tuple(around(square, 3) for square in SQUARES)
_ZONES = tuple(around(square, 4) for square in SQUARES)


class Skirmish:
    """Values are in points, for the side that is to move. `own` says whether that is the piece's side."""

    def __init__(self, outlook: Outlook, square: int, depth: int) -> None:
        self._cells, self._prices, self._depth = outlook.cells.copy(), outlook.prices, depth
        zone = _ZONES[square]
        self._movers = NEAR[square]
        self._sides = [outlook.enemy & zone, outlook.own & zone]
        self._nodes = 0

    def after_waiting(self) -> float:
        return self._reply()

    def after(self, move: Move) -> float:
        source, target = move
        piece = self._cells[source]
        assert piece is not None
        if self._cells[target] is not None:
            self._nodes = 0
            return self._attack(True, source, target, EXCHANGE, self._depth)
        moved = fighter(True, piece.chances, piece.revealed or move.steps > 1, True, piece.prize)
        self._put(source, None)
        self._put(target, moved)
        value = self._reply()
        self._put(target, None)
        self._put(source, piece)
        return value

    def _reply(self) -> float:
        self._nodes = 0
        return -DISCOUNT * self._search(False, self._depth, -inf, inf)

    def _search(self, own: bool, depth: int, alpha: float, beta: float) -> float:
        self._nodes += 1
        cells, sides = self._cells, self._sides
        threat, _, victim = self._best_attack(not own, EXCHANGE)
        best = -DISCOUNT * threat
        if best >= beta:
            return best
        if self._nodes > NODES:
            depth = 0
        gain, source, target = self._best_attack(own, EXCHANGE, best)
        if target >= 0:
            best = max(best, self._attack(own, source, target, EXCHANGE, depth - 1)) if depth > 0 else gain
        for source, target in self._steps(own, victim, depth > 0):
            if best >= beta:
                break
            piece, both = cells[source], 1 << source | 1 << target
            cells[source], cells[target] = None, piece
            sides[own] ^= both
            if depth > 0:
                reply = self._search(not own, depth - 1, -beta / DISCOUNT, -max(alpha, best) / DISCOUNT)
            else:
                reply = self._best_attack(not own, EXCHANGE)[0]
            sides[own] ^= both
            cells[source], cells[target] = piece, None
            best = max(best, -DISCOUNT * reply)
        return best

    def _steps(self, own: bool, victim: int, threats: bool) -> list[tuple[int, int]]:
        """The flights of the piece in most danger, and the steps that threaten something."""
        cells, prices, steps = self._cells, self._prices, []
        if victim >= 0 and (piece := cells[victim]) and piece.active:
            steps = [(victim, each) for each in NEIGHBOURS[victim] if cells[each] is None]
        if not threats:
            return steps
        others = self._sides[not own]
        posts = step(others) & ~others & ~self._sides[own]
        for source in squares_of(step(posts) & self._sides[own] & self._movers):
            piece = cells[source]
            if source == victim or piece is None or not piece.active:
                continue
            for target in squares_of(BESIDE[source] & posts):
                for square in squares_of(BESIDE[target] & others) if cells[target] is None else ():
                    prey = cells[square]
                    if prey and (prey.active or not own) and duel(prices, piece, prey).gain > WORTH_A_THREAT:
                        steps.append((source, target))
                        break
        return steps

    def _best_attack(self, own: bool, left: int, best: float = 0.0) -> tuple[float, int, int]:
        """Its value, source and target. The squares are -1 if none is better than `best`."""
        cells, others, found = self._cells, self._sides[not own], (best, -1, -1)
        if not (attackers := step(others) & self._sides[own]):
            return found
        for source in squares_of(attackers):
            piece = cells[source]
            if piece is None or (own and not piece.active):
                continue
            for target in NEIGHBOURS[source]:
                # What has never moved will wait: whether to probe it is for the routes to say.
                if others >> target & 1 and (prey := cells[target]) and (prey.active or not own):
                    gain = duel(self._prices, piece, prey).gain
                    if gain > best and (own or gain > 0):
                        gain = self._attack(own, source, target, left - 1) if left > 1 else gain
                        if gain > best:
                            best, found = gain, (gain, source, target)
        return found

    def _attack(self, own: bool, source: int, target: int, left: int, depth: int = -1) -> float:
        """A likely outcome is searched to `depth`, if that is given. Else only `left` attacks follow."""
        attacker, defender = self._cells[source], self._cells[target]
        value = duel(self._prices, attacker, defender).gain
        self._put(source, None)
        for chance, survivor in outcomes(self._prices, attacker, defender):
            self._put(target, survivor)
            if depth >= 0 and chance > SEARCHED:
                reply = self._search(not own, depth, -inf, inf)
            else:
                reply = self._best_attack(not own, left)[0]
            value -= chance * DISCOUNT * reply
        self._put(target, defender)
        self._put(source, attacker)
        return value

    def _put(self, square: int, piece: Fighter | None) -> None:
        bit, sides = 1 << square, self._sides
        self._cells[square] = piece
        sides[0] &= ~bit
        sides[1] &= ~bit
        if piece is not None:
            sides[piece.own] |= bit
