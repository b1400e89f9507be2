"""A rule file as constructs that CLIPS can be given one by one, each token with its line.

CLIPS neither tells which rule is firing nor can be interrupted, so a call is put at the start of each rule's
actions, and another in everything that can repeat.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from agentchess.core.support.errors import InputError, suggestion
from agentchess.core.support.text import quoted
from agentchess.core.traces.words import counted

VERSION = 1
"""Of the facts and functions that rules may use. A file states it as `(vocabulary 1)`."""

CONSTRUCTS = ("defrule", "deftemplate", "deffacts", "deffunction", "defglobal")
GROUPS = {"defrule", "and", "or", "not", "exists", "forall", "logical"}

FORBIDDEN = frozenset(
    "batch batch* bload bload-facts bload-instances bsave bsave-facts bsave-instances build chdir clear "  # noqa: SIM905
    "constructs-to-c dribble-on eval exit fetch funcall load load* load-facts load-instances open "
    "python-function remove rename reset restore-instances run save save-facts save-instances set-strategy "
    "system undeffacts undeffunction undefglobal undefrule undeftemplate with-open-file".split()
)
"""Commands that would end the program, touch files, or change the rules for other pieces."""

MOST_NESTING = 100
RECURSION_STEPS = 5
"""What a recursive call counts for, so that the steps run out long before the C stack does."""

TOKEN = re.compile(r';[^\n]*|"(?:[^"\\]|\\.)*"|["()&|~]|[^\s"()&|~;]+', re.DOTALL)


class Token(NamedTuple):
    text: str
    line: int


class Construct(NamedTuple):
    file: str
    tokens: tuple[Token, ...]

    @property
    def kind(self) -> str:
        return self.tokens[1].text

    @property
    def name(self) -> str:
        return self.tokens[2].text

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)

    def place(self, index: int = 0) -> str:
        return f"{self.file}, line {self.tokens[min(index, len(self.tokens) - 1)].line}"


def constructs_in(file: str, text: str) -> Iterator[Construct]:
    defined: set[tuple[str, str]] = set()
    for form in _forms(file, text):
        if form.kind == "vocabulary":
            if form.text != f"( vocabulary {VERSION} )":
                raise InputError(f"{form.place()}: this AgentChess reads only (vocabulary {VERSION})")
            continue
        if form.kind not in CONSTRUCTS:
            raise InputError(f"{form.place()}: expected {', '.join(CONSTRUCTS)}, not {quoted(form.kind)}")
        again = (form.kind, form.name) in defined
        if again and form.kind == "defrule":
            raise InputError(f"{form.place()}: there are two rules called {form.name}")
        defined.add((form.kind, form.name))
        yield Construct(file, tuple(_watched(form, again)))


def check_fact_names(constructs: Iterable[Construct], given: Iterable[str] = ()) -> None:
    """CLIPS takes a pattern of an unknown name for a new kind of fact, and its rule would never fire."""
    templates, stated, patterns = list(given), {"test"}, []
    for construct in constructs:
        words = [token.text for token in construct.tokens]
        arrow = words.index("=>") if construct.kind == "defrule" and "=>" in words else 0
        patterns += [(words[at + 1], construct.place(at)) for at in _conditions(words) if at < arrow]
        if construct.kind == "deftemplate":
            templates.append(construct.name)
        else:
            # Facts of the user's own may be asserted anywhere else, even from within a string.
            stated.update(re.findall(r'\(\s*([^\s"()]+)', " ".join(words[arrow:])))
    for name, place in patterns:
        if name not in stated and name not in templates:
            advice = suggestion(name, templates)
            raise InputError(f"{place}: there is no fact called {quoted(name)}; {advice}")


def check_assertions(constructs: Sequence[Construct]) -> None:
    """Where rules act by asserting facts, one that no rule waits for is misspelt, and would do nothing."""
    awaited, asserted = set(), []
    for construct in constructs:
        words = [token.text for token in construct.tokens]
        arrow = words.index("=>") if construct.kind == "defrule" and "=>" in words else 0
        awaited |= {words[at + 1] for at in _conditions(words) if at < arrow}
        starts = (at for at in range(arrow, len(words)) if words[at : at + 3] == ["(", "assert", "("])
        asserted += [(words[at + 3], construct.place(at)) for at in starts]
    for name, place in asserted:
        if name not in awaited:
            raise InputError(
                f"{place}: no rule waits for {quoted(name)}; {suggestion(name, sorted(awaited))}"
            )


def check_lengths(constructs: Iterable[Construct], lengths: Mapping[str, int]) -> None:
    """A fact with too few or too many values matches nothing, and without a template CLIPS allows it."""
    for construct in constructs:
        words = [token.text for token in construct.tokens]
        for at in range(1, len(words) - 1):
            if words[at] == "(" and (name := words[at + 1]) in lengths:
                values = words[at + 2 : words.index(")", at)]
                plain = not any(word in "(&|~" or word.startswith("$?") for word in values)
                if plain and len(values) != lengths[name]:
                    wanted = counted(lengths[name], "value")
                    raise InputError(f"{construct.place(at)}: {name} takes {wanted}, not {len(values)}")


def culprit(construct: Construct, complaint: str, understood: str) -> int:
    """Which token CLIPS complains of. It repeats the construct as far as it has understood it."""
    words = [token.text for token in construct.tokens]
    # These two are noticed only once the whole rule has been read.
    if (unbound := re.search(r"Undefined variable (\S+)", complaint)) and unbound[1] in words:
        return words.index(unbound[1])
    if condition := re.search(r"CE #(\d+)", complaint):
        return dict(enumerate(_conditions(words), 1)).get(int(condition[1]), 0)
    return max(0, len(TOKEN.findall(understood)) - 1)


def _conditions(words: list[str]) -> Iterator[int]:
    """Where each pattern of a rule begins."""
    heads: list[str] = []
    for index, word in enumerate(words):
        if word == "(":
            if heads and set(heads) <= GROUPS and words[index + 1] not in (*GROUPS, "declare"):
                yield index
            heads.append(words[index + 1])
        elif word == ")":
            heads.pop()


def _forms(file: str, text: str) -> Iterator[Construct]:
    """What stands between the outermost parentheses."""
    tokens: list[Token] = []
    depth, line, offset = 0, 1, 0
    for match in TOKEN.finditer(text):
        word = match[0]
        line, offset = line + text.count("\n", offset, match.start()), match.start()
        if word.startswith(";"):
            continue
        if word == '"':
            raise InputError(f"{file}, line {_unclosed_string(tokens, line)}: a string is never closed")
        if depth == 0 and word != "(":
            raise InputError(f"{file}, line {line}: {quoted(word)} stands outside any rule")
        if depth > 1 and word in CONSTRUCTS and tokens[-1].text == "(":
            break
        if word in FORBIDDEN and tokens[-1].text == "(":
            raise InputError(f"{file}, line {line}: rules may not use the CLIPS command {word}")
        if not word.startswith('"') and word[0] in "“”„":
            raise InputError(f'{file}, line {line}: strings need straight quotes ("), not {word[0]}')
        tokens.append(Token(word, line))
        depth += (word == "(") - (word == ")")
        if depth > MOST_NESTING:
            raise InputError(f"{file}, line {line}: parentheses are nested more than {MOST_NESTING} deep")
        if depth == 0:
            yield Construct(file, tuple(tokens))
            tokens = []
    if tokens:
        line = _unclosed_string(tokens, tokens[0].line)
        raise InputError(f"{file}, line {line}: what begins here is never closed")


def _unclosed_string(tokens: list[Token], otherwise: int) -> int:
    """A missing quote pairs up all the later ones wrongly. It shows first as a string that spans lines."""
    return next((token.line for token in tokens if "\n" in token.text), otherwise)


def _watched(form: Construct, declared_before: bool) -> Iterator[Token]:
    # Functions that call each other need one of them to be declared twice.
    recursive = form.kind == "deffunction" and (declared_before or f"( {form.name} " in form.text)
    heads: list[str] = []
    for index, token in enumerate(form.tokens):
        if token.text == "(":
            heads.append(form.tokens[index + 1].text)
        elif token.text == ")" and heads.pop() in ("while", "loop-for-count"):
            yield from _call("count-steps", "1", token.line)
        yield token
        if form.kind == "defrule" and token.text == "=>" and len(heads) == 1:
            yield from _call("note-firing", form.name, token.line)
        elif recursive and token.text == ")" and len(heads) == 1:
            recursive = False
            yield from _call("count-steps", str(RECURSION_STEPS), token.line)


def _call(function: str, argument: str, line: int) -> list[Token]:
    return [Token(text, line) for text in ("(", function, argument, ")")]
