"""CLIPS itself: facts go in, and the preferences of the rules that fired come out."""

import contextlib
import re
import sys
import threading
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import clips

from agentchess.core.rules.rulebook import RuleFile
from agentchess.core.rules.source import Construct, constructs_in, culprit
from agentchess.core.support.errors import AgentError, InputError
from agentchess.core.support.text import printable

STAY = "stay"
MOST_DESIRE = 1_000_000

MOST_STEPS = 3_000
"""How many firings one piece may spend on one decision, and how many turns of loops."""

LOOPS = f"it seems to loop for ever, and was stopped after {MOST_STEPS:,} steps"

# Rules write their notes in one string. A call to Python for each is slow, and reading facts back leaks them.
NOTE, FIELD = "\x1e", "\x1f"
NOTEBOOK = f"""
(defglobal ?*notes* = "")
(deffunction read-notes () ?*notes*)
(deffunction note-firing (?rule) (bind ?*notes* (str-cat ?*notes* "{NOTE}" ?rule)))
(deffunction note-preference (?kind ?move ?amount ?why)
  (bind ?*notes* (str-cat ?*notes* "{NOTE}" ?kind "{FIELD}" ?move "{FIELD}" ?amount "{FIELD}" ?why)))
"""


class Preference(NamedTuple):
    rule: str
    kind: str
    """Attack, flee, avoid, stay, wander, or the name of a role."""
    move: str
    """As its game names it, or `stay`."""
    amount: float
    why: str

    def __str__(self) -> str:
        what = STAY if self.kind == self.move else f"{self.kind} {self.move}"
        return f"{self.rule}: {what} {self.amount:+.3g}"


class Conclusion(NamedTuple):
    fired: tuple[str, ...]
    preferences: tuple[Preference, ...]


class Console(clips.Router):  # type: ignore[misc]
    """Keeps CLIPS's complaints, and sends whatever rules print to standard error."""

    def __init__(self) -> None:
        # Below CLIPS's reader of strings, or it would be asked about every letter of every fact.
        super().__init__("agentchess", -10)
        self.complaints = ""

    def query(self, name: str) -> bool:
        return True

    def write(self, name: str, message: str) -> None:
        if name == "stderr":
            self.complaints += message
        elif name != "stdwrn":
            sys.stderr.write(message)

    def read(self, name: str) -> int:
        return -1

    def take_over(self, environment: clips.Environment) -> None:
        # Routers are switched off by name, and `fileio` is the one that holds the standard streams.
        environment.add_router(clips.Router("fileio", 0))
        for router in environment.routers():
            router.deactivate()
        environment.add_router(self)


class Steps:
    """Ends a loop from within: an error is the only thing that stops CLIPS in mid-rule."""

    taken = 0

    def count(self, steps: int) -> None:
        self.taken += steps
        if self.taken > MOST_STEPS:
            raise RuntimeError(LOOPS)


class Reasoner:
    """One set of rules. It is reset for every question, so all the pieces of a kind can share it."""

    def __init__(self, files: Sequence[RuleFile]) -> None:
        self._lock = threading.Lock()
        self._console, self._steps = Console(), Steps()
        self._environment = clips.Environment()
        self._console.take_over(self._environment)
        self._environment.define_function(self._steps.count, "count-steps")
        self._file = files[-1].name
        self._places: dict[str, str] = {}
        self.uses_chance = False
        for file in (RuleFile("the notebook", NOTEBOOK), *files):
            for construct in constructs_in(*file):
                self._build(construct)

    def conclude(self, facts: Sequence[str], moves: Collection[str], seed: int) -> Conclusion:
        environment, console = self._environment, self._console
        with self._lock:
            console.complaints, self._steps.taken = "", 0
            # Whatever goes wrong, CLIPS complains, though it does not always raise.
            with contextlib.suppress(clips.CLIPSError):
                if self.uses_chance:
                    environment.call("seed", seed % 2**31)
                environment.reset()
                environment.load_facts("".join(facts))
                if not console.complaints and environment.run(MOST_STEPS) == MOST_STEPS:
                    console.complaints += LOOPS
            complaints, notes = console.complaints, environment.call("read-notes")

        fired: list[str] = []
        preferences = []
        for note in notes.split(NOTE)[1:]:
            if FIELD not in note:
                fired.append(note)
            elif not complaints:
                preferences.append(self._preference(fired, note, moves))
        if complaints:
            # An error in a condition arises before its rule fires. CLIPS then names the rule or a function.
            rules = re.findall(r"rule '?([^\s']+)", complaints)
            functions = re.findall(r"deffunction '([^\s']+)", complaints)
            raise self._fault([*functions, *fired, *rules], _plain(complaints))
        return Conclusion(tuple(fired), tuple(preferences))

    def _preference(self, fired: list[str], note: str, moves: Collection[str]) -> Preference:
        kind, move, amount, why = note.split(FIELD, 3)
        if not fired:
            raise self._fault(fired, "a preference belongs after the => of a rule")
        if move != STAY and move not in moves:
            raise self._fault(fired, f"{move} is not the id of one of this piece's moves")
        with contextlib.suppress(ValueError):
            if abs(number := float(amount)) <= MOST_DESIRE:
                return Preference(fired[-1], kind, move, number, why)
        raise self._fault(fired, f"the amount must be a number within ±{MOST_DESIRE:,}, not {amount}")

    def _fault(self, suspects: list[str], cause: str) -> AgentError:
        """Blames the last of these that a rule file defines."""
        places = (self._places[name] for name in reversed(suspects) if name in self._places)
        return AgentError(f"{next(places, self._file)}: {cause}")

    def _build(self, construct: Construct) -> None:
        try:
            self._environment.build(construct.text)
        except clips.CLIPSError:
            complaint, _, understood = self._console.complaints.partition("\nERROR:\n")
            place = construct.place(culprit(construct, complaint, understood))
            raise InputError(f"{place}: {_plain(complaint)}") from None
        if construct.kind in ("defrule", "deffunction"):
            title = f"{construct.kind.removeprefix('def')} {construct.name}"
            self._places[construct.name] = f"{construct.place()}: {title}"
        self.uses_chance |= "( random " in construct.text


@lru_cache(maxsize=24)
def reasoner_for(files: tuple[RuleFile, ...]) -> Reasoner:
    return Reasoner(files)


def _plain(complaint: str) -> str:
    """CLIPS's first complaint, on one line and without its code."""
    if LOOPS in complaint:
        return LOOPS
    parts = [part for part in re.split(r"\[[A-Z]+\d+\]", complaint) if part.strip()]
    return printable(" ".join(parts[0].split())).rstrip(".") if parts else "CLIPS cannot use this"
