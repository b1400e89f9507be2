"""The compiled part of the lookahead mind: board, moves, evaluation and search, in Numba.

`searcher.Searcher` is the way in, and importing it loads the compiled code. `terms` and `notation`
need neither Numba nor NumPy.

Every integer in compiled code is an int64, bitboards too: Numba turns a mixture of signed and
unsigned integers into floats without a word. The few operations for which the sign would matter
are in `intrinsics`. Numba cannot type `:=`.
"""
