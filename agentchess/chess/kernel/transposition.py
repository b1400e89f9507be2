"""The table of positions already searched, which all searchers share without a lock.

An entry is two words: the finding, and the key XOR the finding. One that two writers tore
therefore matches no key. Four entries make a bucket, which is one cache line.
"""

from agentchess.chess.kernel.intrinsics import load_word, shift_down, store_word
from agentchess.chess.kernel.jit import compiled, inlined
from agentchess.chess.kernel.state import State
from agentchess.chess.kernel.terms import AGES, MATE_FOUND, NO_MOVE, NO_SCORE, Move

ENTRY_BYTES, BUCKET_BYTES = 16, 64
UPPER, LOWER = 1, 2  # what kind of bound the score is
EXACT = UPPER | LOWER

# A finding, from its lowest bit: move 16, score 16, evaluation 16, depth 8, bound 2, principal 1, age 5.
SCORE_BIAS = 1 << 15
NOTHING = (NO_SCORE + SCORE_BIAS) << 16 | (NO_SCORE + SCORE_BIAS) << 32


@inlined
def found_move(finding: int) -> Move:
    return finding & 0xFFFF


@inlined
def found_score(finding: int, ply: int) -> int:
    """The table counts mates from the position, the search from the root."""
    score = (finding >> 16 & 0xFFFF) - SCORE_BIAS
    return score - ply if score >= MATE_FOUND else score + ply if score <= -MATE_FOUND else score


@inlined
def found_evaluation(finding: int) -> int:
    return (finding >> 32 & 0xFFFF) - SCORE_BIAS


@inlined
def found_depth(finding: int) -> int:
    return finding >> 48 & 0xFF


@inlined
def found_bound(finding: int) -> int:
    return finding >> 56 & EXACT


@inlined
def found_principal(finding: int) -> bool:
    """Whether the position has been on a best line."""
    return finding >> 58 & 1 != 0


@inlined
def settles(finding: int, ply: int, threshold: int) -> bool:
    """Whether the finding shows on which side of `threshold` the true score lies."""
    return found_bound(finding) & (LOWER if found_score(finding, ply) >= threshold else UPPER) != 0


@inlined
def bucket_address(state: State, key: int) -> int:
    return state.table_address + (shift_down(key, 33) * state.table_buckets >> 31) * BUCKET_BYTES


@inlined
def look_up(state: State, key: int) -> int:
    bucket = bucket_address(state, key)
    for offset in range(0, BUCKET_BYTES, ENTRY_BYTES):
        finding = load_word(bucket + offset)
        if finding ^ load_word(bucket + offset + 8) == key:
            return finding
    return NOTHING


@compiled
def remember(
    state: State, ply: int, move: Move, score: int, evaluation: int, depth: int, bound: int, principal: bool
) -> None:
    key = state.positions[ply].key
    bucket = bucket_address(state, key)

    # Take the position's own entry, or else the shallowest and stalest.
    chosen, least = bucket, 1 << 16
    for offset in range(0, BUCKET_BYTES, ENTRY_BYTES):
        old = load_word(bucket + offset)
        staleness = (state.age - shift_down(old, 59)) % AGES
        if old ^ load_word(bucket + offset + 8) == key:
            if bound != EXACT and not staleness and depth + 4 + 2 * principal <= found_depth(old):
                return
            chosen = bucket + offset
            move = found_move(old) if move == NO_MOVE else move
            break
        worth = found_depth(old) - 4 * staleness if old else -(1 << 16)
        if worth < least:
            chosen, least = bucket + offset, worth

    score += ply if score >= MATE_FOUND else -ply if score <= -MATE_FOUND else 0
    finding = move | (score + SCORE_BIAS) << 16 | (evaluation + SCORE_BIAS) << 32
    finding |= depth << 48 | bound << 56 | principal << 58 | state.age % AGES << 59
    store_word(chosen, finding)
    store_word(chosen + 8, finding ^ key)
