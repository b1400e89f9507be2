"""A user of the window of Risk."""

from agentchess_gui.generic.state.setup import Setup

from agentchess.risk.cards import sets_in
from agentchess.risk.percept import NOBODY, Phase
from agentchess.risk.rules import Risk
from tests.gui.driver import GameDriver


class RiskDriver(GameDriver):
    @property
    def view(self):
        return self.session.view

    def start(self, *players, seed=1, **rules):
        setup = Setup(Risk(len(players), **rules), players, seed=seed)
        self.session.start(setup, paused=not setup.people)
        self.wait(lambda: self.app.board.ground)
        self.settle()

    def await_turn(self):
        self.settle()
        if not self.session.my_turn and not self.app.dialog:
            self.write("s")
            self.wait(lambda: self.course.awaited is not None or self.app.dialog)

    def on(self, *countries, button=1):
        self.click(*(self.view.map.names[each] for each in countries), button=button)
        self.settle()

    def best_attack(self):
        view = self.view
        pairs = [(own, other) for own in view.mine() for other in view.enemies(own)]
        own, other = max(pairs, key=lambda pair: view.armies[pair[0]] - view.armies[pair[1]])
        return (own, other) if view.armies[own] > view.armies[other] + 1 else None

    def act(self):
        """One action of a plain player, who piles up its armies and attacks whatever is weaker."""
        view = self.view
        if view.phase is Phase.PICK:
            self.on(view.countries_of(NOBODY)[-1])
        elif view.phase is Phase.PLACE and sets_in(view.cards):
            self.write("c")
            self.key("return")
        elif view.phase in (Phase.SETUP, Phase.PLACE):
            self.on(max(filter(view.enemies, view.mine()), key=view.armies.__getitem__), button=3)
        elif view.conquest:
            self.click("Move in")
        elif view.phase is Phase.ATTACK and (attack := self.best_attack()):
            self.session.orders.clear()
            self.on(*attack)
            self.click("Attack until done")
        else:
            self.click("End turn")
        self.await_turn()

    def play_until(self, condition):
        self.await_turn()
        while not (self.app.dialog or condition()):
            self.act()


def islands(across, down):
    """The text of a map: a grid of continents, each of six countries."""
    parts = "Bay", "Hills", "Marsh", "Cape", "Woods", "Plain"
    trees = "Ash", "Birch", "Cedar", "Elm", "Fir", "Oak"
    names = [f"{trees[n % 6]}{n // 6 or ''}" for n in range(across * down)]
    lines = ["risk map 1"]
    for number, name in enumerate(names):
        near = {0: [1, 3], 1: [2, 3, 4], 2: [5], 3: [4], 4: [5], 5: []}
        ends = {part: [f"{name} {parts[each]}" for each in others] for part, others in near.items()}
        ends[2] += [f"{each} Bay" for each in names[number + 1 : number + 2] if (number + 1) % across]
        ends[4] += [f"{each} Hills" for each in names[number + across : number + across + 1]]
        lines += [f"{name} = 3", *(f"{name} {parts[part]}: {', '.join(ends[part])}" for part in ends)]
    return "\n".join(lines)
