"""`review --retry`: the position before each error, until a good move is found."""

import sys
from typing import Literal

import chess
import click
from rich.console import Console

from agentchess.chess.referee.human import typed_move
from agentchess.cli.chess.board import board_text
from agentchess.review.annotation import SIGNS
from agentchess.review.mistakes import Mistake
from agentchess.review.reasons.geometry import after
from agentchess.review.retry import judge_retry

HELP = "Type a move such as Nf3 or g1f3, or `hint`, `show` or `quit`."
LINE_PLIES = 5


def retry(errors: list[tuple[str, Mistake]]) -> None:
    """Each comes with the name of its game."""
    if not errors:
        click.echo("\nThere is no mistake to retry.")
        return
    click.echo(f"\n{HELP}")
    outcomes = []
    for number, (game, mistake) in enumerate(errors, 1):
        board, side = mistake.board, chess.COLOR_NAMES[mistake.color].capitalize()
        click.echo(f"\n{number} of {len(errors)}: {game}")
        Console(highlight=False).print(board_text(board, flipped=mistake.color == chess.BLACK))
        played = board.variation_san([mistake.move]) + SIGNS[mistake.judgement]
        click.echo(f"{side} played {played} Find a better move.")
        if (outcome := _solve(mistake)) == "quit":
            break
        outcomes.append(outcome)
    if outcomes:
        click.echo(f"\nFound at the first try, with no hint: {outcomes.count('unaided')} of {len(outcomes)}.")


def _solve(mistake: Mistake) -> Literal["unaided", "helped", "quit"]:
    board, is_unaided = mistake.board, True
    while True:
        click.echo(f"{board.fullmove_number}{'.' if board.turn == chess.WHITE else '...'} ", nl=False)
        line = sys.stdin.buffer.readline(1000).decode(sys.stdin.encoding, "replace")
        text = "".join(line.split())
        if not line or text.lower() in ("quit", "exit"):
            return "quit"
        if text.lower() in ("", "help", "?"):
            click.echo(HELP)
        elif text.lower() == "show":
            click.echo(f"{board.variation_san(mistake.best_line[:LINE_PLIES])}\n{mistake.reason}".strip())
            return "helped"
        elif text.lower() == "hint":
            square = mistake.best.from_square
            piece = chess.piece_name(board.piece_type_at(square) or chess.PAWN)
            click.echo(f"Look at the {piece} on {chess.square_name(square)}.")
            is_unaided = False
        elif move := typed_move(board, text):
            verdict = judge_retry(board, move, mistake.best, mistake.move)
            click.echo(verdict.words)
            if verdict.accepted:
                return "unaided" if is_unaided else "helped"
            if len(verdict.refutation) > 1:
                click.echo(f"  {after(board, move).variation_san(verdict.refutation[:LINE_PLIES])}")
            is_unaided = False
