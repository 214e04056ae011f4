"""Well-known patterns by name, so that a newcomer needs no file."""

import re

CLASSICS = {
    "block": "2o$2o!",
    "beehive": "b2o$o2bo$b2o!",
    "loaf": "b2o$o2bo$bobo$2bo!",
    "boat": "2o$obo$bo!",
    "blinker": "3o!",
    "toad": "b3o$3o!",
    "beacon": "2o$2o$2b2o$2b2o!",
    "pulsar": (
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$"
        "2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"
    ),
    "pentadecathlon": "2bo4bo$2ob4ob2o$2bo4bo!",
    "glider": "bo$2bo$3o!",
    "lwss": "bo2bo$o$o3bo$4o!",
    "mwss": "3bo$bo3bo$o$o4bo$5o!",
    "hwss": "3b2o$bo4bo$o$o5bo$6o!",
    "r-pentomino": "b2o$2o$bo!",
    "diehard": "6bo$2o$bo3b3o!",
    "acorn": "bo$3bo$2o2b3o!",
    "rabbits": "o3b3o$3o2bo$bo!",
    "gosper-gun": (
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$"
        "10bo5bo7bo$11bo3bo$12b2o!"
    ),
}
"""Each name, and its cells as RLE. All are patterns of B3/S23."""

_OTHER_NAMES = {
    "gosper": "gosper-gun",
    "gosper glider gun": "gosper-gun",
    "glider gun": "gosper-gun",
    "gun": "gosper-gun",
    "lightweight spaceship": "lwss",
    "middleweight spaceship": "mwss",
    "heavyweight spaceship": "hwss",
}


def classic(name: str) -> str | None:
    """The key in `CLASSICS` that `name` means, whatever its letter case, blanks and hyphens."""
    names = {**_OTHER_NAMES, **{known: known for known in CLASSICS}}
    return next((key for known, key in names.items() if _letters(known) == _letters(name)), None)


def _letters(name: str) -> str:
    return re.sub(r"[-_\s]", "", name.lower())
