"""The evaluation: a small neural network, whose first layer is a sum with one term for each piece.

`weights` is the network and its file, and needs no Numba. `sums` keeps the first layer up to date,
and `evaluation` turns it into centipawns. `docs/reference/evaluation.md` gives the arithmetic.
"""
