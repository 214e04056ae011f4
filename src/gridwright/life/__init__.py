"""The Game of Life, and every other two-state rule on the same neighbourhood."""
