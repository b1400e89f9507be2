"""Capture the Flag: an agent that learns to beat `random`, by the policy gradient (REINFORCE).

python examples/ctf_learner.py
agentchess ctf match examples/ctf_learner.py:weights=learner/weights.txt random --games 20

It begins by walking at random, and is not told what to seek or to shun. It is paid for the flag and a win.
"""

import argparse
import sys
from pathlib import Path

import numpy as np

import agentchess
from agentchess.ctf import Agent, Percept, option

WAYS = "north", "south", "east", "west"
THINGS = Percept._fields[:13]
"""Those that lie in a direction, such as `their_flag` and `obstacle`."""


class Learner(Agent):
    """Each thing has a weight. The more weight lies in a direction, the likelier it is to step that way."""

    rate = option(0.05, "how far a game moves the weights; at 0 it only plays", low=0)
    discount = option(0.95, "how much of a reward is credited to the step before", low=0, high=1)
    weights = option("", "a file of weights to begin with")

    def start_game(self, memory):
        # A row for each thing, and two columns: without the flag, and with it.
        first = np.loadtxt(self.weights) if self.weights else np.zeros((len(THINGS), 2))
        self.table = memory.get("weights", first)
        self.gradients, self.rewards, self.paid = [], [], False

    def act(self, percept):
        if percept.has_flag and not self.paid:  # Only once, or it learns to lose the flag and fetch it again.
            self.rewards[-1], self.paid = 1, True
        column = int(percept.has_flag)
        seen = np.array([[way in getattr(percept, thing) for way in WAYS] for thing in THINGS])
        chances = np.exp(self.table[:, column] @ seen)
        chances /= chances.sum()
        [way] = self.random.choices(range(len(WAYS)), chances)

        # The change of the weights that would make this step likelier.
        gradient = np.zeros_like(self.table)
        gradient[:, column] = seen[:, way] - seen @ chances
        self.gradients.append(gradient)
        self.rewards.append(0)
        return WAYS[way]

    def end_game(self, reward, memory):
        self.rewards[-1] += reward == 1
        table, to_come = memory.get("weights", self.table), 0  # A teammate may have learned just before.
        for gradient, paid in zip(reversed(self.gradients), reversed(self.rewards), strict=True):
            to_come = paid + self.discount * to_come
            table = table + self.rate * to_come * gradient
        memory["weights"] = table


def play(memory, games, seed, maps, **options):
    learner = agentchess.player(Learner, name="Learner", **options)
    return agentchess.match(
        learner, "random", game="ctf", games=games, seed=seed, map=maps, memories={"Learner": memory}
    )


def train(rounds, games, seed):
    """Returns the memory, and each round's match. On small maps even a random walk wins now and then."""
    memory, matches = {}, []
    for number in range(1, rounds + 1):
        matches.append(result := play(memory, games, seed + number, "random:5-10"))
        memory = result.memories["Learner"]
        print(f"after {number * games} games: {summary(result)}")
    return memory, matches


def summary(result):
    low, high = result.interval
    return f"{result.score:.0%} ({low:.0%} to {high:.0%}), +{result.wins} ={result.draws} -{result.losses}"


def plot(matches, games, before, after, path):
    from matplotlib.figure import Figure  # Here, so that a match does not wait for it.

    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    played = games * (np.arange(len(matches)) + 0.5)
    axes.plot(played, [each.score for each in matches], ".-", label=f"while it learns, by {games} games")
    axes.fill_between(played, *np.transpose([each.interval for each in matches]), alpha=0.2)
    for name, at, result in ("untrained", 0, before), ("trained", games * len(matches), after):
        spread = np.abs(np.subtract(result.interval, result.score))[:, None]
        axes.errorbar(at, result.score, spread, fmt="s", capsize=4, label=f"{name}, on new maps")
    axes.set(xlabel="games played", ylabel="share of the points, and 95% interval", ylim=(0.3, 1))
    axes.set_title("Learning to beat random at Capture the Flag")
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=120)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument(
        "--games", type=int, default=30, help="in each round; the tests have three times as many"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--out", type=Path, default=Path("learner"), help="a folder for the weights and the plot"
    )
    parser.add_argument("--force", action="store_true", help="replace those of an earlier run")
    given = parser.parse_args()
    if given.rounds < 1:
        parser.error("--rounds must be at least 1")
    weights, curve = given.out / "weights.txt", given.out / "curve.png"
    if (weights.exists() or curve.exists()) and not given.force:
        parser.error(f"{given.out} holds an earlier run: give --force, or another --out")
    given.out.mkdir(parents=True, exist_ok=True)

    memory, matches = train(given.rounds, given.games, given.seed)
    np.savetxt(weights, memory["weights"])
    # No round had this seed, so the maps are new. Both play the same ones, and learn nothing.
    before, after = (play(each, 3 * given.games, given.seed, "random", rate=0) for each in ({}, memory))
    plot(matches, given.games, before, after, curve)
    print(f"\n{'weight':16} seeking carrying")
    for thing, (seeking, carrying) in zip(THINGS, memory["weights"], strict=True):
        print(f"{thing:16} {seeking:+7.1f} {carrying:+8.1f}")
    print(f"\nuntrained: {summary(before)}\ntrained:   {summary(after)}\nSaved {weights} and {curve}")


if __name__ == "__main__":
    try:
        main()
    except (agentchess.AgentChessError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
