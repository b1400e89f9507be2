"""CLIPS itself: facts go in, and the preferences of the rules that fired come out."""

import math
import re
import sys
import threading
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import clips

from agentchess.errors import AgentError, InputError
from agentchess.formats.text import printable
from agentchess.minds.rules.rulebook import RuleFile
from agentchess.minds.rules.source import TOKEN, Construct, constructs_in

MOST_STEPS = 10_000
"""Firings and turns of loops that one piece may spend on one decision."""

MOST_DESIRE = 1e9


class Preference(NamedTuple):
    rule: str
    kind: str
    """Attack, flee, avoid, stay, wander, or the name of a role."""
    move: str
    """In UCI notation, or `stay`."""
    amount: float
    why: str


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


class Notebook:
    """The functions through which rules report. Reading facts back instead would leak each of them."""

    def __init__(self, moves: Collection[str] = ()) -> None:
        self.open(moves)

    def open(self, moves: Collection[str]) -> None:
        self.moves = moves
        self.fired: list[str] = []
        self.preferences: list[Preference] = []
        self.steps = 0
        self.fault = ""

    def note_firing(self, rule: str) -> None:
        self.fired.append(str(rule))
        self.count_steps(1)

    def count_steps(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MOST_STEPS:
            self._halt(f"it seems to loop for ever, and was stopped after {MOST_STEPS:,} steps")

    def note_preference(self, kind: object, move: object, amount: object, why: object) -> None:
        if not self.fired:
            self._halt("a preference belongs after the => of a rule")
        if move != "stay" and move not in self.moves:
            self._halt(f"{move} is not the id of one of this piece's moves")
        if not isinstance(amount, int | float) or not math.fabs(amount) <= MOST_DESIRE:
            self._halt(f"the amount must be a number within ±{MOST_DESIRE:g}, not {amount}")
        else:
            self.preferences.append(Preference(self.fired[-1], str(kind), str(move), float(amount), str(why)))

    def _halt(self, fault: str) -> None:
        self.fault = self.fault or fault
        raise RuntimeError(fault)


class Reasoner:
    """One set of rules. It is reset for every question, so all the pieces of a kind can share it."""

    def __init__(self, files: Sequence[RuleFile]) -> None:
        self._lock = threading.Lock()
        self._console, self._notebook = Console(), Notebook()
        self._environment = environment = clips.Environment()
        self._console.take_over(environment)
        for function in (
            self._notebook.note_firing,
            self._notebook.count_steps,
            self._notebook.note_preference,
        ):
            environment.define_function(function, function.__name__.replace("_", "-"))
        self._file = files[-1].name
        self._rules: dict[str, Construct] = {}
        self._uses_chance = False
        for file in files:
            for construct in constructs_in(*file):
                self._build(construct)

    def conclude(self, facts: Sequence[str], moves: Collection[str], seed: int) -> Conclusion:
        environment, notebook = self._environment, self._notebook
        with self._lock:
            notebook.open(moves)
            self._console.complaints = ""
            try:
                if self._uses_chance:
                    environment.call("seed", seed % 2**31)
                environment.reset()
                environment.load_facts("".join(facts))
                if not self._console.complaints:
                    environment.run()
            except clips.CLIPSError:
                self._console.complaints += " "
            if self._console.complaints:
                raise AgentError(self._blame())
            return Conclusion(tuple(notebook.fired), tuple(notebook.preferences))

    def _build(self, construct: Construct) -> None:
        self._notebook.open(())
        try:
            self._environment.build(construct.text)
        except clips.CLIPSError:
            # CLIPS repeats the construct as far as it understood it, which tells the token at fault.
            complaint, _, understood = self._console.complaints.partition("\nERROR:\n")
            index = max(0, len(TOKEN.findall(understood)) - 1)
            if unbound := re.search(r"Undefined variable (\S+)", complaint):
                words = [token.text for token in construct.tokens]
                index = words.index(unbound[1]) if unbound[1] in words else index
            raise InputError(
                f"{construct.place(index)}: {self._notebook.fault or _plain(complaint)}"
            ) from None
        if construct.kind == "defrule":
            self._rules[construct.name] = construct
        self._uses_chance |= "( random " in construct.text

    def _blame(self) -> str:
        complaints, notebook = self._console.complaints, self._notebook
        fault = notebook.fault or _plain(complaints)
        # An error in a condition arises before its rule fires, and CLIPS names the rule.
        named = [name for name in re.findall(r"rule '?([^\s']+)", complaints) if name in self._rules]
        if not (suspects := named or notebook.fired[-1:]):
            return f"{self._file}: {fault}"
        return f"{self._rules[suspects[0]].place()}: rule {suspects[0]}: {fault}"


@lru_cache(maxsize=24)
def reasoner_for(files: tuple[RuleFile, ...]) -> Reasoner:
    return Reasoner(files)


def _plain(complaint: str) -> str:
    """CLIPS's first complaint, on one line and without its code."""
    parts = [part for part in re.split(r"\[[A-Z]+\d+\]", complaint) if part.strip()]
    return printable(" ".join(parts[0].split())).rstrip(".") if parts else "CLIPS cannot use this"
