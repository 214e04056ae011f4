"""Stepping cells. docs/methods/engines.md explains the methods.

universe      keeps an engine alive, and picks or changes it, by `costs` and `selection`
short_runs    sends a small pattern's short runs past the universe, to `sparse`
keeping       holds a universe for the pattern that it gave
cycles        skipping ahead in a dish that repeats, with `drift` and `oscillators`
protocol      what every engine does
bitboard, tiles, hashlife   the engines, each imported when it is first picked
sparse        a patch stepped by one call of a kernel
soups         a plane for small patterns, which kernels step without a universe
codegen       a rule as machine code
"""

from typing import TYPE_CHECKING

from gridwright import lazy

if TYPE_CHECKING:
    from gridwright.life.engines.bitboard import Bitboard
    from gridwright.life.engines.hashlife.engine import HashLife
    from gridwright.life.engines.tiles.dish import TiledDish
    from gridwright.life.engines.tiles.plane import TiledPlane

__all__ = ["Bitboard", "HashLife", "TiledDish", "TiledPlane"]

_MODULES = {
    "Bitboard": "bitboard",
    "HashLife": "hashlife.engine",
    "TiledDish": "tiles.dish",
    "TiledPlane": "tiles.plane",
}
__getattr__, __dir__ = lazy.exports(__name__, _MODULES)
