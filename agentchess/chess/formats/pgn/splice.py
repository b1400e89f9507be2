"""Writes a changed game over its old text. Whatever has not changed is copied, in the bytes that it was."""

import bisect
import difflib
import itertools
import re
from collections import Counter, deque
from collections.abc import Iterable

import chess
from chess.pgn import ChildNode, Game, GameNode

from agentchess.chess.formats.pgn.draft import Draft
from agentchess.chess.formats.pgn.export import comment_text, comment_words, tag_text, tags_of
from agentchess.chess.formats.pgn.parser import Reading, Written, is_comment
from agentchess.chess.formats.pgn.splitter import GameText
from agentchess.chess.formats.pgn.tokens import PARAGRAPH, Token
from agentchess.chess.formats.pgn.tree import subtree

_COMMENT_WORD = re.compile(r"(?:[ \t]*+(?>\r\n?|\n)){2,}|\[%[^\[\]]{0,200}\]|(?:(?!\[%)\S)+|\S+")
_MOST_WORDS_COMPARED = 2000


def splice(draft: Draft, raw: GameText, old: Reading, game: Game) -> None:
    """Fills the draft, whose old lines are those of the raw text."""
    splicer = _Splicer(draft, raw, old, game)
    splicer.write_tags()
    splicer.write_moves()


class _Splicer:
    def __init__(self, draft: Draft, raw: GameText, old: Reading, game: Game) -> None:
        self.draft, self.raw, self.old, self.game = draft, raw, old, game
        self.counterparts = _counterparts(old.game, game)
        self.old_main_line = set(old.game.mainline())
        self.result, self.old_result = tags_of(game)["Result"], tags_of(old.game)["Result"]
        self.has_result = self.gains_tags = False
        self.needs_number = True
        self.offset = 0

        # The moves were read without blank lines and % lines, so their offsets are not the draft's.
        self.parts = [0, *itertools.accumulate(len(part) + 1 for part in raw.movetext)]
        self.moves_start = draft.offset(raw.movetext_places[0] if raw.movetext else raw.end)
        self.tokens = sorted(self._old_tokens(), key=lambda token: token.start)
        ends = [self.moves_start, *(self._span(token)[1] for token in self.tokens)]
        self.gap_starts = dict(zip(self.tokens, ends, strict=False))
        self.moves_end = ends[-1]
        self.unused = dict.fromkeys(self.tokens)

    def _old_tokens(self) -> Iterable[Token]:
        for node in subtree(self.old.game):
            written = self.old.written[node]
            parts = [*written.before, written.move, *written.after, *(written.brackets or ())]
            yield from (part for part in parts if isinstance(part, Token))

    def _span(self, token: Token) -> tuple[int, int]:
        def offset(column: int) -> int:
            part = bisect.bisect_right(self.parts, column) - 1
            return self.draft.offset(self.raw.movetext_places[part]) + column - self.parts[part]

        return offset(token.start), offset(token.end)

    def write_tags(self) -> None:
        draft, old, new = self.draft, tags_of(self.old.game), tags_of(self.game)
        changed = {name.lower(): name for name in old | new if old.get(name) != new.get(name)}
        last = {re.sub(r"\W", "_", name).lower(): (start, end) for name, start, end in self.raw.tag_places}
        # Without tags, words before the first move might be taken for a heading.
        is_introduced = bool(self.game.comments) and self.game.comments != self.old.game.comments
        if (changed or is_introduced) and not last:
            self.gains_tags = True
            draft.copy(0, self.moves_start)
            draft.write("".join(f"{tag_text(*tag)}\n" for tag in new.items()) + "\n")
            return
        column = 0
        for name, start, end in self.raw.tag_places:
            key = re.sub(r"\W", "_", name).lower()
            if key in changed and changed[key] not in new:
                draft.copy(column, len(draft.old[: draft.offset(start)].rstrip()))
            elif key in changed and last[key] == (start, end):
                draft.copy(column, draft.offset(start))
                draft.write(tag_text(changed[key], new[changed[key]]))
            else:
                draft.copy(column, draft.offset(end))
            column = draft.offset(end)
        for key, name in changed.items():
            if key not in last and name in new:
                draft.write("\n")
                draft.write(tag_text(name, new[name]))
        draft.copy(column, self.moves_start)
        if not self.raw.movetext and self.game.variations:
            draft.write("\n\n")

    def write_moves(self) -> None:
        board = self.game.board()
        self._annotations(self.game, board, deque(), is_main=True)
        if self.game.variations:
            self._line(self.game.variations[0], board, deque(self.game.variations[1:]), is_main=True)
        results = [token for token in self.unused if token.kind == "result"]
        if self.gains_tags:
            # Only a result now divides it from a next game without tags, and no semicolon may hide that.
            self.draft.must_end_line |= ";" in self.draft.old
            self.draft.write_word(self.result)
        elif not self.has_result and results and self.result == self.old_result:
            self._copy(results[-1])
        elif not self.has_result and self.result != self.old_result:
            self.draft.write_word(self.result)
        for token in self.unused:
            gap_start, start = self.gap_starts[token], self._span(token)[0]
            if self.draft.old[gap_start:start].strip():  # A % line outlives the move that followed it.
                self.draft.copy(gap_start, start)
        if self.draft.old[self.moves_end :].strip() and self.draft.old[self.moves_end] not in " \t\r\n":
            self.draft.write(" ")
        self.draft.copy(self.moves_end, len(self.draft.old))

    def _written(self, node: GameNode) -> Written:
        return self.old.written[self.counterparts[node]] if node in self.counterparts else Written()

    def _copy(self, token: Token) -> None:
        del self.unused[token]
        glued = token.kind in ("close", "separator")
        self.draft.copy_word(self.gap_starts[token], self._span(token)[1], glued=glued)
        self.draft.must_end_line = token.kind == "remark"
        if token.kind == "number":
            self.needs_number = False

    def _line(
        self, node: ChildNode, board: chess.Board, alternatives: deque[ChildNode], *, is_main: bool
    ) -> None:
        """Writes a move and all that follows it. `alternatives` are those to it that are still unwritten."""
        is_first_of_variation = not is_main
        while True:
            self._move(node, board, is_main=is_main)
            self._annotations(
                node, board, alternatives, is_main=is_main, shares_alternatives=is_first_of_variation
            )
            if not node.variations:
                return
            board.push(node.move)
            node, alternatives, is_first_of_variation = node.variations[0], deque(node.variations[1:]), False

    def _move(self, node: ChildNode, board: chess.Board, *, is_main: bool) -> None:
        written = self._written(node)
        in_place = is_main == (self.counterparts.get(node) in self.old_main_line)
        comments = _Comments(written.before, node.starting_comments)
        self._new_comments(comments.leading)
        for nag in sorted(
            node.starting_nags - {each.value for each in written.before if each.kind == "glyph"}
        ):
            self.draft.write_word(f"${nag}")
        for token in written.before:
            if is_comment(token):
                self._comment(token, comments)
            elif token.kind == "glyph":
                if token.value in node.starting_nags:
                    self._copy(token)
            elif in_place:
                self._copy(token)
                if is_main and token.kind == "number":
                    self.offset = token.value - board.fullmove_number
        dots = "." if board.turn == chess.WHITE else "..."
        number = f"{board.fullmove_number + (self.offset if is_main else 0)}{dots}"
        is_due = self.needs_number or board.turn == chess.WHITE
        if written.move is None:
            self.draft.write_word(f"{number} {board.san(node.move)}" if is_due else board.san(node.move))
        else:
            if is_due and not in_place:
                self.draft.write_word(number)
            self._copy(written.move)
        self.needs_number = False

    def _annotations(
        self,
        node: GameNode,
        board: chess.Board,
        alternatives: deque[ChildNode],
        *,
        is_main: bool,
        shares_alternatives: bool = False,
    ) -> None:
        """What was written after a move keeps its order. What is new goes in as PGN has it."""
        after = deque(self._written(node).after)
        tokens = [part for part in after if isinstance(part, Token)]
        is_move = isinstance(node, ChildNode)
        nags = node.nags if is_move else {token.value for token in tokens}
        while after and isinstance(sign := after[0], Token) and sign.kind in ("glyph", "noise"):
            after.popleft()
            if sign.kind == "noise" or sign.value in nags:
                self._copy(sign)
        for nag in (
            sorted(nags - {token.value for token in tokens if token.kind == "glyph"}) if is_move else ()
        ):
            self.draft.write_word(f"${nag}")

        comments = _Comments(tokens, node.comments)
        self._new_comments(comments.leading)
        for part in after:
            if not isinstance(part, Token):
                if alternatives and self.counterparts.get(alternatives[0]) is part:
                    self._variation(board, alternatives)
            elif is_comment(part):
                self._comment(part, comments)
            elif part.kind == "result":
                if is_main and not node.variations and self.result == self.old_result and not self.gains_tags:
                    while alternatives:
                        self._variation(board, alternatives)
                    self._copy(part)
                    self.has_result = True
            elif part.kind == "separator":
                # It divides moves only while a move follows it.
                while alternatives and not shares_alternatives:
                    self._variation(board, alternatives)
                self._copy(part)
            elif part.kind != "glyph" or part.value in nags:
                self._copy(part)
        while alternatives and not shares_alternatives:
            self._variation(board, alternatives)

    def _variation(self, board: chess.Board, alternatives: deque[ChildNode]) -> None:
        node = alternatives.popleft()
        brackets = self._written(node).brackets
        if brackets:
            self._copy(brackets[0])
        else:
            self.draft.write_word("(")
        self.needs_number = True
        self._line(node, board.copy(stack=False), alternatives, is_main=False)
        if brackets:
            self._copy(brackets[1])
        else:
            self.draft.write_word(")")
        self.needs_number = True

    def _new_comments(self, comments: list[str]) -> None:
        for word in itertools.chain.from_iterable(map(comment_words, comments)):
            self.draft.write_word(word)
            self.needs_number = True

    def _comment(self, token: Token, comments: "_Comments") -> None:
        if token not in comments.successors:
            return
        text, *following = comments.successors[token]
        if text == comment_text(token.text):
            self._copy(token)
        elif token.kind == "remark" and PARAGRAPH in text:
            self._new_comments([text])
        else:
            self._edit_comment(token, text)
        self.needs_number = True
        self._new_comments(following)

    def _edit_comment(self, token: Token, text: str) -> None:
        del self.unused[token]
        draft, (start, end) = self.draft, self._span(token)
        inner_end = end - (token.kind == "comment")
        old, new = list(_COMMENT_WORD.finditer(draft.old, start + 1, inner_end)), _COMMENT_WORD.findall(text)
        ends = [start + 1, *(word.end() for word in old)]
        draft.copy_word(self.gap_starts[token], start + 1)
        for change, first, last, new_first, new_last in _changes(
            [comment_text(word[0]) or PARAGRAPH for word in old], new
        ):
            if change == "equal":
                draft.copy_word(ends[first], ends[last], glued=not new_first)
            else:
                for word in new[new_first:new_last]:
                    draft.write(word if word == PARAGRAPH else " " + word)
        draft.copy(ends[-1], end)
        draft.must_end_line = token.kind == "remark"


class _Comments:
    """Which of a move's old comments each of its comments now comes from."""

    def __init__(self, tokens: list[Token], comments: list[str]) -> None:
        old = [token for token in tokens if is_comment(token)]
        new = [text for text in map(comment_text, comments) if text]
        self.leading: list[str] = []
        """The new ones that come before any old one."""
        self.successors: dict[Token, list[str]] = {}
        """What an old one has become, and the new ones after it."""
        origins: dict[int, Token] = {}
        for change, first, last, start, end in _changes([comment_text(token.text) for token in old], new):
            if change == "equal":
                origins.update(zip(range(start, end), old[first:last], strict=True))
                continue
            for token in old[first:last][:_MOST_WORDS_COMPARED]:
                shared = {index: _shared_words(token.text, new[index]) for index in range(start, end)[:10]}
                if any(shared.values()):
                    closest = max(shared, key=shared.__getitem__)
                    origins[closest], start = token, closest + 1
        group = self.leading
        for index, text in enumerate(new):
            if index in origins:
                group = self.successors[origins[index]] = []
            group.append(text)


def _shared_words(old: str, new: str) -> int:
    return (Counter(_COMMENT_WORD.findall(comment_text(old))) & Counter(_COMMENT_WORD.findall(new))).total()


def _changes(old: list[str], new: list[str]) -> Iterable[tuple[str, int, int, int, int]]:
    # Comparing the commonest words too would take quadratic time in a long text.
    return difflib.SequenceMatcher(None, old, new, autojunk=len(new) > _MOST_WORDS_COMPARED).get_opcodes()


def _counterparts(old: Game, new: Game) -> dict[GameNode, GameNode]:
    """For each node of the new game, the old node to which the same moves lead."""
    counterparts: dict[GameNode, GameNode] = {new: old}
    for node in subtree(new) if old.board() == new.board() else ():
        candidates = list(counterparts[node].variations) if node in counterparts else []
        for child in node.variations:
            if match := next((each for each in candidates if each.move == child.move), None):
                counterparts[child] = match
                candidates.remove(match)
    return counterparts
