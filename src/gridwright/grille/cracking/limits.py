"""The limits of `crack`, apart from its code so that the command's help needs no NumPy."""

DEFAULT_TIMEOUT = 60.0
LARGEST_SIZE = 100
MOST_CELLS = 100_000
