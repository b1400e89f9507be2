"""What to expect of an attack until done."""

from functools import cache

from agentchess.risk.odds import next_throw
from agentchess.risk.tables import SIZE

Expected = tuple[float, float, float]
"""The chance of winning, the mean of the attackers left if it is won, and of the defenders if it is lost."""


def expected(attackers: float, defenders: float) -> Expected:
    """The armies may be means themselves. A conflict beyond the table is a smaller one in the same ratio."""
    scale = 1.0 if attackers <= SIZE >= defenders else max(attackers, defenders) / SIZE
    whole = int(attackers / scale + 0.5)
    chance, won, lost = _table()[whole][int(defenders / scale + 0.5) or 1]
    return chance, max(1.0, attackers + (won - whole) * scale), lost * scale


@cache
def _table() -> list[list[Expected]]:
    sizes = range(SIZE + 1)
    # At first each mean is multiplied by its chance, so that those of a throw's results can be added up.
    sums: list[list[Expected]] = [[(0.0, 0.0, defenders) for defenders in sizes]]
    for attackers in sizes[1:]:
        sums.append([(1.0, attackers, 0.0)])
        for defenders in sizes[1:]:
            win = won = lost = 0.0
            for a_left, d_left, chance in next_throw(attackers, defenders):
                after = sums[a_left][d_left]
                win, won, lost = win + chance * after[0], won + chance * after[1], lost + chance * after[2]
            sums[attackers].append((win, won, lost))
    return [
        [(win, won / max(win, 1e-300), lost / max(1 - win, 1e-9)) for win, won, lost in row] for row in sums
    ]
