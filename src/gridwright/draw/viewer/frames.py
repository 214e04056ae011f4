"""What a page is told: the picture, the state of the controls, and the side panel's facts."""

from typing import Any

import numpy as np

from gridwright.draw.viewer.camera import Camera
from gridwright.draw.viewer.dots import TRAIL, Dots
from gridwright.draw.viewer.model import Model
from gridwright.draw.viewer.moment import Moment
from gridwright.life import loading
from gridwright.life.cells.quadtree import Tree
from gridwright.life.names import CLASSICS
from gridwright.life.topology import Box, described, dish_box
from gridwright.text import short

_MOST_OUTLINES = 2000
_MOST_COMMENTS = 1000
_PLOT_HEIGHT = 100
_LARGEST_EXACT = 1 << 52
"""In JavaScript's numbers."""


class Painter:
    """Makes a screen's pictures. It keeps the dots of the last, which a pan can use again."""

    def __init__(self) -> None:
        self._layers: dict[str, Dots] = {}

    def picture(self, moment: Moment, camera: Camera) -> tuple[dict[str, Any], bytes]:
        """Where things are in the window, and a byte for each dot in it that may be lit."""
        pattern, trail, level = moment.pattern, moment.trail, camera.level
        window = _lit_part(camera, [pattern.box, trail.box if trail else None])
        shades = self._dots("live", pattern.cells, level).shades(window)
        if trail:
            been = self._dots("trail", trail, level).shades(window)
            np.maximum(shades, np.minimum(been, TRAIL), out=shades)
        x, y = window.x << level, window.y << level
        report = moment.report
        objects = report.objects if report and report.pattern is pattern else ()
        outlines = [[*camera.rectangle(box), row] for box, row in objects if camera.sees(box)]
        return {
            "level": level,
            "dot": camera.dot,
            "columns": window.width,
            "rows": window.height,
            "corner": camera.rectangle(Box(x, y, 0, 0))[:2],
            "cornerCell": [x, y] if max(abs(x), abs(y), 1 << level + 16) < _LARGEST_EXACT else None,
            "dish": pattern.grid and camera.rectangle(dish_box(pattern.grid)),
            "outlines": outlines[:_MOST_OUTLINES],
            "lost": bool(pattern.box and not camera.sees(pattern.box)),
            **_plot(moment),
        }, shades.tobytes()

    def _dots(self, layer: str, cells: Tree, level: int) -> Dots:
        last = self._layers.get(layer)
        if not last or last.cells is not cells or last.level != level:
            self._layers[layer] = Dots(cells, level)
        return self._layers[layer]


def _lit_part(camera: Camera, boxes: list[Box | None]) -> Box:
    """The camera's window, less the rows and columns that lie outside all these boxes of cells."""
    window, level = camera.window, camera.level
    lit = [box for box in boxes if box]
    if not lit:
        return Box(window.x, window.y, 0, 0)
    left = max(window.x, min(box.x for box in lit) >> level)
    top = max(window.y, min(box.y for box in lit) >> level)
    right = min(window.x + window.width, max(box.x + box.width - 1 >> level for box in lit) + 1)
    bottom = min(window.y + window.height, max(box.y + box.height - 1 >> level for box in lit) + 1)
    if left >= right or top >= bottom:
        return Box(window.x, window.y, 0, 0)
    return Box(left, top, right - left, bottom - top)


def _plot(moment: Moment) -> dict[str, Any]:
    counts = [*(count for _, count in moment.populations), moment.pattern.population]
    least, most = min(counts), max(counts)
    if least == most:
        heights = [_PLOT_HEIGHT // 2] * len(counts)
    else:
        heights = [_PLOT_HEIGHT * (count - least) // (most - least) for count in counts]
    return {"plot": heights, "range": [number(least), number(most)]}


def status(model: Model) -> dict[str, Any]:
    pattern, step = model.moment.pattern, model.step_size
    is_large_power = step > 512 and step.bit_count() == 1
    slow = next((job for job in model.jobs if job.slow), None)
    return {
        "generation": number(pattern.generation),
        "population": number(pattern.population),
        "atStart": pattern is model.moment.start,
        "playing": model.playing,
        "working": bool(model.jobs),
        "slow": slow and {"label": slow.label, "percent": slow.percent},
        "step": f"2^{step.bit_length() - 1}" if is_large_power else number(step),
        "rate": model.rate,
        "trail": model.has_trail,
        "canUndo": bool(model.undos),
        "canRedo": bool(model.redos),
        "notice": model.notice,
    }


def about(moment: Moment, last: Moment | None) -> dict[str, Any] | None:
    """What stays the same while a pattern plays; None if it is as it was at the `last` moment."""
    pattern, report = moment.pattern, moment.report
    if last and last.start is moment.start and last.report is report:
        return None
    return {
        "type": "about",
        "title": moment.title,
        "rule": str(pattern.rule),
        "place": described(pattern.grid),
        "comments": pattern.comments[:_MOST_COMMENTS],
        "report": report and {"generation": number(report.pattern.generation), **report.panel},
    }


def gallery() -> dict[str, Any]:
    """The named patterns, each with the cells for its thumbnail."""
    patterns = {name: loading.parse(rle).to_array() for name, rle in CLASSICS.items()}
    return {
        "type": "gallery",
        "patterns": [
            {"name": name, "size": cells.shape[::-1], "cells": np.argwhere(cells.T).tolist()}
            for name, cells in patterns.items()
        ],
    }


def number(value: int) -> str:
    return f"{value:,}" if abs(value) < 10**21 else short(value, 7)
