"""The engine for large work: tiles that take eight steps at a time, and sleep when settled.

From the top down:

    dish, plane   cut a dish or the open plane into tiles, and put the cells together again
    store         holds the tiles, and runs passes over them on several threads
    passes        the kernels: which tiles are stepped, by which thread, and which are woken
    stepper       the machine code that steps tiles, built for the rule and the processor
    stack         the part of it that reads and writes the tiles
    striding      moves cells into tiles and out of them
    layout        what a tile is
"""
