"""A decision for the terminal: the move, the ranking as a table, and what the pieces said."""

from typing import TYPE_CHECKING

import chess
from rich.box import SIMPLE_HEAD
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from agentchess.chess.army.explanation import Explanation, figure
from agentchess.chess.army.ranking import Candidate
from agentchess.chess.endings import ending
from agentchess.chess.engine import Decision
from agentchess.core.support.text import printable

if TYPE_CHECKING:
    from agentchess.review.reasons.reason import Why

LINE_PLIES = 8
PIPE_WIDTH = 160


def show(decision: Decision, why: "Why | None") -> None:
    console = Console(highlight=False, markup=False, emoji=False)
    if not console.is_terminal:
        console.width = PIPE_WIDTH
    console.print(printable(_headline(decision)), style="bold", soft_wrap=True)
    if any(each.exact for each in decision.ranking):
        table = _table(decision)
        # A narrow terminal may wrap whole rows, but a figure broken in two reads as two figures.
        console.width = max(console.width, sum((column.min_width or 0) + 3 for column in table.columns))
        console.print(table)
    if unscored := _unscored(decision):
        console.print(f"Not looked at: {' '.join(unscored)}", style="dim", soft_wrap=True)
    if decision.choice is None:
        return
    explanation = decision.explain(decision.choice)
    if why is None:
        lines = _reasons(explanation)
    else:
        from agentchess.cli.chess.reasons import reason_lines

        lines = [explanation.summary, f"Why: {why.summary}", *reason_lines(why.board, why.reasons)]
    for line in lines:
        console.print(printable(line), soft_wrap=True)


def _headline(decision: Decision) -> str:
    board, end = decision.board, ending(decision.board)
    side = chess.COLOR_NAMES[board.turn].capitalize()
    if decision.move is None:
        return f"{side} has no move: {end.reason}, {end.result}" if end else f"{side} has no move"
    facts = [decision.mind, f"{decision.seconds * 1000:,.0f} ms"]
    if decision.effort.nodes:
        facts += [f"depth {decision.effort.depth}", f"{decision.effort.nodes:,} nodes"]
    drawn = f", though the game is drawn by {end.reason}" if end else ""
    return f"{side} plays {board.san(decision.move)} ({decision.move.uci()}){drawn}  [{', '.join(facts)}]"


def _unscored(decision: Decision) -> list[str]:
    """The moves to which a search gave no score, in alphabetical order."""
    if not decision.effort.nodes and all(each.exact for each in decision.ranking):
        return []
    scored = {each.move for each in decision.ranking if each.exact}
    return sorted(decision.board.san(move) for move in decision.board.legal_moves if move not in scored)


def _table(decision: Decision) -> Table:
    board, scored = decision.board, [each for each in decision.ranking if each.exact]
    rows = [
        {"#": str(place), "move": board.san(each.move) if each.legal else _unplayable(board, each.move)}
        | {"score": _score(each)}
        | decision.explain(each).parts
        | ({"line": board.variation_san(each.line[:LINE_PLIES])} if each.line else {})
        | ({"": note} if (note := _note(decision, each)) else {})
        for place, each in enumerate(scored, 1)
    ]
    columns = sorted(dict.fromkeys(name for row in rows for name in row), key=lambda name: name == "")
    table = Table(box=SIMPLE_HEAD, pad_edge=False)
    for name in columns:
        is_text = name in ("move", "line", "")
        cells = [name, *(row.get(name, "") for row in rows)]
        widest = max(cell_len(word) for cell in cells for word in printable(cell).split(" "))
        table.add_column(
            Text(printable(name)),
            justify="left" if is_text else "right",
            min_width=widest,
            no_wrap=not any(" " in cell for cell in cells),
            overflow="fold",
        )
    for row, candidate in zip(rows, scored, strict=True):
        style = "bold" if candidate.move == decision.move else "" if candidate.legal else "dim"
        table.add_row(*(Text(printable(row.get(name, ""))) for name in columns), style=style)
    return table


def _unplayable(board: chess.Board, move: chess.Move) -> str:
    """SAN is only for legal moves."""
    kind = board.piece_type_at(move.from_square) or chess.PAWN
    return ("" if kind == chess.PAWN else chess.piece_symbol(kind).upper()) + move.uci()


def _score(candidate: Candidate) -> str:
    return figure(candidate.score) if candidate.mate is None else f"#{figure(candidate.mate)}"


def _note(decision: Decision, candidate: Candidate) -> str:
    if not candidate.legal:
        return "dropped: the king would be in check"
    return "played" if candidate.move == decision.move else ""


def _reasons(explanation: Explanation) -> list[str]:
    """Pieces whose figure is 0 are only counted."""
    voices = [f"  {voice.sentence}" for voice in explanation.voices if voice.value != 0]
    if silent := len(explanation.voices) - len(voices):
        voices.append(f"  {silent} {'other ' if voices else ''}piece{'s' if silent > 1 else ''}: 0")
    return [f"Why: {explanation.summary}", *voices] if explanation.summary else voices
