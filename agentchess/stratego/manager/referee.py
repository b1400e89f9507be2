"""One game, with the order of events and the words of the competition's manager."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from agentchess.stratego.board import SIZE
from agentchess.stratego.manager.options import Rules
from agentchess.stratego.manager.player import NONSENSE, NoAnswer, Player
from agentchess.stratego.pieces import ARMY, BLUE, BY_SYMBOL, RED, Rank
from agentchess.stratego.position import IllegalMove, Moved, Objection, Position
from agentchess.stratego.protocol import COLOURS, QUIT, START, SURRENDER, read_order
from agentchess.stratego.setups import ROWS

OBJECTIONS = {
    Objection.OFF_THE_BOARD: "Coords outside board",
    Objection.NO_PIECE: "Move does not select a piece",
    Objection.NOT_YOURS: "Selected piece belongs to other player",
    Objection.IMMOBILE: "Selected piece is not mobile (FLAG or BOMB)",
    Objection.NO_WAY: "Selected unit cannot move that way",
    Objection.BLOCKED: "Attempted move into square occupied by neutral or allied piece",
    Objection.REPETITION: "Move breaks the two-square rule",
}
MOVERS = "RED", "BLU"


class Ending(NamedTuple):
    side: int | None
    """Whom the result names: the side whose turn it is. None for both."""
    word: str
    reason: str


class Ruling(NamedTuple):
    echo: str
    """The player's own line, with what came of it."""
    moved: Moved | None = None
    fault: str = ""
    """For the log, if the move is not made."""
    advice: str = ""
    """The same, for a person."""


class Watcher:
    """Is shown the game. It never changes it."""

    def before_move(self, referee: "Referee", side: int) -> None: ...

    def after_move(self) -> None: ...

    def at_end(self, referee: "Referee", result: str) -> None: ...


class Referee:
    def __init__(
        self, players: Sequence[Player], rules: Rules, log: Callable[[str], None], watcher: Watcher
    ) -> None:
        self.players, self._rules, self._log, self._watcher = players, rules, log, watcher
        self.position = Position(two_square=rules.two_square)
        self.rulings: list[Ruling] = []
        """One for each answer."""
        self.turn = 0
        self.result = ""
        self._worths: list[int] | None = None
        """Of the armies as far as they were placed, if a setup is bad."""
        self._mobile = [True, True]

    def play(self) -> None:
        ending = self._set_up() or self._take_turns()
        when = f"on {COLOURS[ending.side or RED]}'s turn" if self.turn else "in the SETUP phase"
        self._log(f"Game ends {when} - REASON: {ending.reason}")
        side = ending.side
        who = "neither BOTH" if side is None else f"{self.players[side].name} {COLOURS[side]}"
        red, blue = self._worths or map(self.position.worth, (RED, BLUE))
        self.result = result = f"{who} {ending.word} {self.turn} {red} {blue}"
        for player in self.players:
            player.tell(f"{QUIT} {result}")
        self._log(result)
        self._watcher.at_end(self, result)

    # Setting up

    def _set_up(self) -> Ending | None:
        if missing := [side for side in (RED, BLUE) if self.players[side].missing]:
            for side in missing:
                path = self.players[side].title
                self._log(f"Controller for Player {COLOURS[side]} is invalid!")
                self._log(f'Check that executable "{path}" exists and has executable permissions set.')
            return _bad_setup(missing)

        armies = [self._army(side) for side in (RED, BLUE)]
        bad = [side for side in (RED, BLUE) if len(armies[side]) < ROWS * SIZE]
        if len(bad) == 2:
            self._log("BOTH players give invalid setup!")
        for side, ranks in enumerate(armies):
            self._log(f"{self.players[side].name} {COLOURS[side]} SETUP")
            if side in bad:
                self._log("INVALID!")
                continue
            self.position.place(side, ranks)
            for start in range(0, len(ranks), SIZE):
                self._log("".join(rank.symbol for rank in ranks[start : start + SIZE]))
        if not bad:
            return None
        self._worths = [sum(rank.worth for rank in ranks) for ranks in armies]
        return _bad_setup(bad)

    def _army(self, side: int) -> list[Rank]:
        player, other = self.players[side], self.players[1 - side]
        rows = player.set_up(side, other.title.partition(" ")[0])  # Programs split the line at its spaces.
        other.relay([*rows, *[""] * (ROWS - len(rows))])
        return _placed(rows)

    # Moving

    def _take_turns(self) -> Ending:
        self.turn, side = 1, RED
        self.players[RED].tell(START)
        while self.turn < self._rules.max_turns:
            for side in RED, BLUE:
                self._watcher.before_move(self, side)
                # A side that throws away its last piece loses only when the other's turn comes.
                if ending := self._attrition(side) or self._move(side) or self._attrition(side):
                    return ending
                for player in self.players:
                    player.tell(self.rulings[-1].echo)
                self._watcher.after_move()
            self.turn += 1
        return Ending(side, "DRAW_DEFAULT", f"Game declared a draw after {self.turn} turns")

    def _move(self, side: int) -> Ending | None:
        player, other, head = self.players[side], self.players[1 - side], f"{self.turn} {MOVERS[side]}: "
        other.pause()
        while True:
            try:
                line = player.move(self.position.board, side)
            except NoAnswer as silence:
                other.relay([""])
                self._log(head)
                return Ending(side, "ILLEGAL", str(silence))
            ruling = self._judge(side, line)
            if not (ruling.fault and player.human) or self._rules.forgiving:
                break
            player.tell(f"That is no move: {ruling.advice}. Try again.")

        other.relay([line])
        self.rulings.append(ruling)
        self._log(head + ruling.echo)
        if line == SURRENDER:
            return Ending(side, SURRENDER, "This player has surrendered!")
        if (moved := ruling.moved) is None:
            return None if self._rules.forgiving else Ending(side, "ILLEGAL", ruling.fault)
        if moved.defender is Rank.FLAG:
            return Ending(side, "VICTORY", "Captured the flag")
        self.position.enact(moved)
        if moved.defender is not None:
            self._mobile = [self.position.is_mobile(each) for each in (RED, BLUE)]
        return None

    def _judge(self, side: int, line: str) -> Ruling:
        if line == SURRENDER:
            return Ruling(f"{line} OK")
        if (order := read_order(line)) is None:
            return Ruling(line, None, NONSENSE, "write X Y DIRECTION, as in 0 3 DOWN, or SURRENDER")
        try:
            moved = self.position.resolve(self.position.route(side, *order))
        except IllegalMove as error:
            return Ruling(f"{line} ILLEGAL", None, OBJECTIONS[error.objection], str(error))
        return Ruling(f"{line} {moved.verdict()}", moved)

    def _attrition(self, side: int) -> Ending | None:
        if self._mobile[1 - side]:
            return None
        if self._mobile[side]:
            return Ending(side, "VICTORY", "Destroyed all mobile enemy pieces")
        return Ending(side, "DRAW", "Game declared a draw because neither player has mobile pieces")


def _placed(rows: list[str]) -> list[Rank]:
    """The pieces up to the first mistake, which the result line counts."""
    ranks: list[Rank] = []
    left = Counter(ARMY)
    for row in rows if len(rows) == ROWS else ():
        if len(row.encode("utf-8", "surrogateescape")) != SIZE:
            break
        for symbol in row.replace(".", ""):
            if (rank := BY_SYMBOL.get(symbol)) is None or not left[rank]:
                return ranks
            left[rank] -= 1
            ranks.append(rank)
    return ranks


def _bad_setup(sides: list[int]) -> Ending:
    side = sides[0] if len(sides) == 1 else None
    who = "BOTH players" if side is None else COLOURS[side]
    return Ending(side, "BAD_SETUP", f"An illegal setup was made by {who}")
