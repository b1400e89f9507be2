"""Resident memory over many decisions of one engine: `python benchmarks/memory.py [MIND] [DECISIONS]`."""

import random
import sys

import chess
import psutil

import agentchess


def main(mind: str = "classic", decisions: str = "10000") -> None:
    board, dice, total = chess.Board(), random.Random(0), int(decisions)
    with agentchess.Engine(mind, seed=0) as engine:
        for done in range(1, total + 1):
            if move := engine.decide(board).move:
                board.push(move)
            if replies := list(board.legal_moves):
                board.push(dice.choice(replies))
            if board.is_game_over():
                board.reset()
            if done % max(total // 10, 1) == 0:
                print(f"{done:>7,} decisions: {psutil.Process().memory_info().rss / 1e6:.1f} MB", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
