"""Play that errs as people of a rating do. Importing this loads neither Numba nor NumPy.

The pieces look a little way ahead (`looking`), describe their moves (`features`), and bid a weight for each
(`model`, `weigher`). The supervisor draws one move by weight (`lottery`).
"""

LOWEST, HIGHEST = 600, 2400

PLAYERS = {
    600: "A beginner: often leaves a piece to be taken, and misses yours.",
    900: "A novice: takes what is offered, but overlooks simple threats.",
    1200: "A casual player: develops and castles, but falls for forks and pins.",
    1500: "An average online player: plays sensibly, with a blunder or two a game.",
    1800: "A club player: sees most short tactics, and errs in sharp positions.",
    2100: "A strong club player: seldom gives anything away, and punishes loose play.",
}


def describe(rating: int) -> str:
    return PLAYERS[max(start for start in PLAYERS if start <= max(rating, LOWEST))]
