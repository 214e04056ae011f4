"""Shades as the bytes of a PNG, a GIF or an SVG."""

from collections.abc import Iterator, Sequence
from html import escape
from typing import IO

import numpy as np
from PIL import Image, PngImagePlugin

from gridwright.errors import BadInput
from gridwright.life.formats.pictures.view import FULL, Shades, View

MAX_SVG_RUNS = 2_000_000

PAPER, LINE, FAINTEST, INK = (255, 255, 255), (222, 227, 234), (112, 156, 208), (18, 34, 66)
# Indexed by shade, with the lines last. Even a lone cell in a vast dot stands out from the paper.
_PALETTE = np.vstack([PAPER, np.linspace(FAINTEST, INK, FULL).round(), LINE]).astype(np.uint8)
_LINE_INDEX = FULL + 1


def write_png(stream: IO[bytes], view: View, shades: Shades, caption: str) -> None:
    texts = PngImagePlugin.PngInfo()
    texts.add_text("Description", caption)
    _image(view, shades).save(stream, "PNG", pnginfo=texts)


def write_gif(
    stream: IO[bytes], view: View, frames: Iterator[Shades], durations: Sequence[int], caption: str
) -> None:
    """An endless loop of the frames, each shown for its milliseconds."""
    images = (_image(view, shades) for shades in frames)
    next(images).save(
        stream,
        "GIF",
        save_all=True,
        append_images=images,
        duration=list(durations) if len(durations) > 1 else durations[0],
        loop=0,
        optimize=False,
        comment=caption,
    )


def _image(view: View, shades: Shades) -> Image.Image:
    pixels = shades.repeat(view.zoom, axis=1).repeat(view.zoom, axis=0)
    if view.has_lines:
        pixels = np.pad(pixels, (0, 1))
        pixels[:: view.zoom] = pixels[:, :: view.zoom] = _LINE_INDEX
    image = Image.fromarray(pixels)
    image.putpalette(_PALETTE.tobytes())
    return image


def write_svg(stream: IO[bytes], view: View, shades: Shades, caption: str) -> None:
    """One path for each shade, with a rectangle for each run of dots. A dot is one unit wide."""
    width, height = view.size
    line = view.has_lines / view.zoom
    box = f"{0 - line / 2:g} {0 - line / 2:g} {view.columns + line:.9g} {view.rows + line:.9g}"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{box}" role="img" shape-rendering="crispEdges">',
        f"<title>{escape(caption)}</title>",
        f'<rect width="{view.columns}" height="{view.rows}" fill="{_colour(0)}"/>',
        *(f'<path fill="{_colour(shade)}" d="{outline}"/>' for shade, outline in _runs(shades)),
    ]
    if view.has_lines:
        lines = [f"M0 {row}h{view.columns}" for row in range(view.rows + 1)]
        lines += [f"M{column} 0v{view.rows}" for column in range(view.columns + 1)]
        parts.append(
            f'<path stroke="{_colour(_LINE_INDEX)}" stroke-width="{line:g}" '
            f'stroke-linecap="square" d="{"".join(lines)}"/>'
        )
    stream.write("\n".join([*parts, "</svg>\n"]).encode())


def _runs(shades: Shades) -> Iterator[tuple[int, str]]:
    """Each shade in use, with the outline of its dots."""
    padded = np.pad(shades, ((0, 0), (1, 1)))
    changes = padded[:, 1:] != padded[:, :-1]
    if np.count_nonzero(changes & (padded[:, 1:] > 0)) > MAX_SVG_RUNS:
        raise BadInput(
            f"the SVG would have more than {MAX_SVG_RUNS:,} shapes; "
            "give a smaller scale, or write a PNG"
        )
    rows, starts = np.nonzero(changes)
    runs, shade_of = (
        np.stack([starts, rows, np.diff(starts, append=0)], 1),
        padded[rows, starts + 1],
    )
    for shade in np.unique(shade_of[shade_of > 0]).tolist():
        chosen = runs[shade_of == shade].tolist()
        yield shade, "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in chosen)


def _colour(index: int) -> str:
    return f"#{_PALETTE[index].tobytes().hex()}"
