"""The sizes and scales that the kernel, the file and the trainer agree on."""

FEATURES = 2 * 6 * 64  # ours or theirs, the kind and the square
BUCKETS = 8  # of the weights after the sums: one for each four men; the last is for more than 32 too
WIDTH_STEP, MAX_WIDTH = 64, 1024
MAX_ZONES = 16
CENTIPAWNS = 256  # in an output of 1

# A flat network has nothing between its sums and its output.
ONE = 255  # a neuron that is fully on
OUTPUT_ONE = 128  # an output weight of 1
# With these limits no sum can overflow, whatever the 32 men are: see `vectors`.
SAFE_MEN = 32
MAX_TERM = (2**15 - 1) // SAFE_MEN
MAX_OUTPUT = 127

# A deep one multiplies its neurons in pairs, and has two small layers after that: see `layers`.
SECOND, THIRD = 16, 32  # neurons; each of the second has two values
LAST_INPUTS = 2 * SECOND + THIRD
BYTE_BITS, FINE_BITS = 7, 10
BYTE_ONE = 1 << BYTE_BITS  # up to the second layer's weights, which are bytes like the terms
FINE_ONE = 1 << FINE_BITS  # from there on
MAX_BYTE, MAX_SHORT = 2**7 - 1, 2**15 - 1
