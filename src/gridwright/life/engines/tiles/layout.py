"""What a tile is, and what it knows of its neighbours.

To step a tile, the cells within REACH are borrowed from its eight neighbours, which makes a
*window*. Each step spoils one more cell along the window's rim, so after REACH steps exactly the
tile's own cells are still right.

         column 0    8                   120  127
                +----+--------------------+----+
        8 rows  | NW |         N          | NE |
                +----+--------------------+----+
       48 rows  | W  |      the tile      | E  |     Only the middle is stored, with 0
                +----+--------------------+----+     in the columns to either side.
        8 rows  | SW |         S          | SE |
                +----+--------------------+----+

A row is *strided*: of its two words, one holds the even columns and the other the odd ones, so
column c is bit c // 2 of word c % 2. Each word is then the other's neighbour on one side as it
stands, and on the other after a shift. A tile is its rows' even words, and then their odd words.

Tiles that are awake and lie one below another share a window, as a *stack*. So small tiles can
sleep, while a busy region pays for few halos.

The last tiles of a dish may be narrower or shorter; their neighbours' cells then move up close.
"""

REACH = 8
"""The steps in a pass, and so the distance from which a cell can be affected in one."""
WIDTH = 128 - 2 * REACH
HEIGHT = 64 - 2 * REACH
PARITIES = 0, 1
WORDS = 2 * HEIGHT
MARGIN = REACH // 2
"""The bits at either end of a word that belong to the halo."""
RIM = (1 << MARGIN) - 1

STACK = 9
"""The most tiles in a stack. Taller ones crowd the nearest cache (`benchmarks/dish.py`)."""
ROOM = 512
"""The rows of a buffer for a window: the tallest, and HEIGHT more that loops may overshoot."""
SCRATCH = 2 * 2 * ROOM
"""The words that a thread needs to step a stack: two buffers."""

NOWHERE = 0
"""The tile that stands for every missing one. It is empty and is never stepped."""

# A tile's *links* are a row of integers. The first nine are the numbers of the tiles around it,
# in reading order, so that direction d lies opposite 8 - d. A set of directions is a bit mask.
NORTH, WEST, SELF, EAST, SOUTH = 1, 3, 4, 5, 7
DIRECTIONS = 9
OWN_WIDTH, OWN_HEIGHT, WEST_WIDTH, NORTH_HEIGHT = 9, 10, 11, 12
WALLS = 13
"""The directions in which a dish ends: cells there stay empty."""
FRONTIER = 14
"""The directions in which the plane has no tile yet."""
LINKS = 16
