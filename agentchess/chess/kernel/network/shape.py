"""The sizes and scales that the kernel, the file and the trainer agree on."""

FEATURES = 2 * 6 * 64  # ours or theirs, the kind and the square
BUCKETS = 8  # of output weights: one for each four men on the board; the last is for more than 32 too
WIDTH_STEP, MAX_WIDTH = 64, 1024
MAX_ZONES = 8

ONE = 255  # a neuron that is fully on
OUTPUT_ONE = 128  # an output weight of 1
CENTIPAWNS = 256  # in an output of 1

# With these limits no sum can overflow, whatever the 32 men are: see `vectors`.
# The built-in network's terms are small enough for 64.
SAFE_MEN = 32
MAX_TERM = (2**15 - 1) // SAFE_MEN
MAX_OUTPUT = 127
