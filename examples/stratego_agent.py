"""A Stratego piece that attacks when the odds are good, and otherwise closes in.

agentchess stratego match examples/stratego_agent.py rules --games 10
"""

from agentchess import option
from agentchess.stratego import Agent, Result, distance, fight


class Gambler(Agent):
    nerve: float = option(0.6, "the chance of winning at which it attacks", low=0, high=1)

    def bid(self, view, move):
        if enemy := view.board[move.target]:
            odds = self.odds(view, enemy)
            return 100 * (odds - self.nerve) + 1, f"{odds:.0%} to win"
        nearest = min(view.enemies, key=lambda square: distance(view.square, square))
        closer = distance(move.target, nearest) < distance(view.square, nearest)
        bold = self.odds(view, view.board[nearest]) >= self.nerve
        return (closer == bold) / distance(view.square, nearest) + self.dice.random() / 2

    def odds(self, view, enemy):
        chances = view.chances(enemy)
        return sum(chances[rank] for rank in chances if fight(view.me.rank, rank) is Result.KILLS)
