"""The transposition table, which all searchers share without a lock.

A slot is two words: the entry, and the key XOR the entry. One that two writers tore
therefore matches no key. Four slots make a bucket, which is one cache line.
"""

from agentchess.chess.kernel.intrinsics import load_word, shift_down, store_word
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.terms import AGES, MATE_FOUND, NO_MOVE, NO_SCORE, Move

SLOT_BYTES, BUCKET_BYTES = 16, 64
UPPER, LOWER = 1, 2  # what kind of bound the score is
EXACT = UPPER | LOWER

# An entry, from its lowest bit: move 16, score 16, evaluation 16, depth 8, bound 2, PV 1, age 5.
SCORE_BIAS = 1 << 15
NOTHING = (NO_SCORE + SCORE_BIAS) << 16 | (NO_SCORE + SCORE_BIAS) << 32


@inlined
def entry_move(entry: int) -> Move:
    return entry & 0xFFFF


@inlined
def entry_score(entry: int, ply: int) -> int:
    """The table counts mates from the position, the search from the root."""
    score = (entry >> 16 & 0xFFFF) - SCORE_BIAS
    return score - ply if score >= MATE_FOUND else score + ply if score <= -MATE_FOUND else score


@inlined
def entry_evaluation(entry: int) -> int:
    return (entry >> 32 & 0xFFFF) - SCORE_BIAS


@inlined
def entry_depth(entry: int) -> int:
    return entry >> 48 & 0xFF


@inlined
def entry_bound(entry: int) -> int:
    return entry >> 56 & EXACT


@inlined
def entry_was_pv(entry: int) -> bool:
    """Whether the position has been on a principal variation."""
    return entry >> 58 & 1 != 0


@inlined
def settles(entry: int, ply: int, threshold: int) -> bool:
    """Whether the entry shows on which side of `threshold` the true score lies."""
    return entry_bound(entry) & (LOWER if entry_score(entry, ply) >= threshold else UPPER) != 0


@inlined
def bucket_address(state: State, key: int) -> int:
    return state.table_address + (shift_down(key, 33) * state.table_buckets >> 31) * BUCKET_BYTES


@inlined
def probe(state: State, key: int) -> int:
    bucket = bucket_address(state, key)
    for offset in range(0, BUCKET_BYTES, SLOT_BYTES):
        entry = load_word(bucket + offset)
        if entry ^ load_word(bucket + offset + 8) == key:
            return entry
    return NOTHING


@compiled
def store(
    state: State, ply: int, move: Move, score: int, evaluation: int, depth: int, bound: int, was_pv: bool
) -> None:
    key = state.positions[ply].key
    bucket = bucket_address(state, key)

    # Replacement: the position's own slot, or else the shallowest and stalest.
    chosen, least = bucket, 1 << 16
    for offset in range(0, BUCKET_BYTES, SLOT_BYTES):
        old = load_word(bucket + offset)
        staleness = (state.age - shift_down(old, 59)) % AGES
        if old ^ load_word(bucket + offset + 8) == key:
            if bound != EXACT and not staleness and depth + 4 + 2 * was_pv <= entry_depth(old):
                return
            chosen = bucket + offset
            move = entry_move(old) if move == NO_MOVE else move
            break
        worth = entry_depth(old) - 4 * staleness if old else -(1 << 16)
        if worth < least:
            chosen, least = bucket + offset, worth

    score += ply if score >= MATE_FOUND else -ply if score <= -MATE_FOUND else 0
    entry = move | (score + SCORE_BIAS) << 16 | (evaluation + SCORE_BIAS) << 32
    entry |= depth << 48 | bound << 56 | was_pv << 58 | state.age % AGES << 59
    store_word(chosen, entry)
    store_word(chosen + 8, entry ^ key)
