"""Plays out king and queen, and king and rook, against a lone king, from random starts and without tables."""

import random
import sys
from contextlib import ExitStack
from pathlib import Path

import chess
import chess.engine
import chess.syzygy
import click

from agentchess import Engine
from agentchess.chess.endings import ending
from agentchess.core.support.progress import track


def random_start(pieces: str, dice: random.Random) -> chess.Board:
    """White, to move, has a king and these pieces."""
    while True:
        board = chess.Board(None)
        symbols = f"Kk{pieces}"
        for symbol, square in zip(symbols, dice.sample(chess.SQUARES, len(symbols)), strict=True):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if board.is_valid():
            return board


def longest_defence(tables: chess.syzygy.Tablebase, board: chess.Board) -> chess.Move:
    def outlook(move: chess.Move) -> tuple[int, int]:
        after = board.copy(stack=False)
        after.push(move)
        return -tables.probe_wdl(after), tables.probe_dtz(after)

    return max(board.legal_moves, key=outlook)


@click.command(help=__doc__)
@click.argument("endings", nargs=-1)
@click.option("--starts", default=50, show_default=True)
@click.option("--nodes", default=30_000, show_default=True, help="For each move.")
@click.option(
    "--syzygy", type=click.Path(exists=True, path_type=Path), help="The lone king defends by these."
)
def main(endings: tuple[str, ...], starts: int, nodes: int, syzygy: Path | None) -> None:
    failures = 0
    with ExitStack() as stack:
        engine = stack.enter_context(Engine("lookahead"))
        tables = stack.enter_context(chess.syzygy.open_tablebase(str(syzygy))) if syzygy else None
        for pieces in endings or ("Q", "R"):
            dice, lengths = random.Random(pieces), []
            for board in track([random_start(pieces, dice) for _ in range(starts)], f"K{pieces}"):
                engine.new_game()
                while not ending(board, claim_draw=True):
                    if tables and board.turn == chess.BLACK:
                        board.push(longest_defence(tables, board))
                    else:
                        board.push(
                            engine.decide(board, chess.engine.Limit(nodes=nodes)).move or chess.Move.null()
                        )
                if board.is_checkmate():
                    lengths.append(board.fullmove_number)
                else:
                    failures += 1
                    print(f"not mated: {board.root().fen()}")
            longest = max(lengths, default=0)
            print(f"K{pieces} against K: {len(lengths)} of {starts} mated, the slowest in {longest} moves")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
