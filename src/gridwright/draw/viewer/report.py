"""What Identify shows: the facts that `life info` prints, and each object in its place."""

from collections import defaultdict
from typing import Any, NamedTuple

from gridwright.life.analysis.parts import objects_now
from gridwright.life.analysis.report import report
from gridwright.life.pattern import Pattern
from gridwright.life.topology import Box
from gridwright.progress import Progress

_KINDS = {"xs": "still", "xq": "ship"}
"""By an apgcode's prefix. Anything else is drawn as an oscillator."""


class Report(NamedTuple):
    pattern: Pattern
    panel: dict[str, Any]
    """`Findings` in `page/types.d.ts`."""
    objects: list[tuple[Box, int]]
    """Each with its row in the panel's table, in which the commonest come first."""


def report_on(pattern: Pattern, progress: Progress) -> Report:
    found = report(pattern, progress=progress)
    boxes = defaultdict[tuple[str | None, str | None], list[Box]](list)
    for part in objects_now(pattern, progress=progress):
        if box := part.pattern.box:
            boxes[part.name, part.apgcode].append(box)
    kinds = sorted(boxes, key=lambda kind: (-len(boxes[kind]), kind[1] or ""))
    fate = found.fate
    settles = fate.kind == "settles"
    has_settled = settles and not fate.lifespan and kinds
    later = () if has_settled else fate.objects
    panel = {
        "facts": found.facts(),
        "here": [_row(len(boxes[kind]), *kind) for kind in kinds],
        "later": {
            "heading": "It leaves" if settles else "Each period gives off",
            "objects": [_row(one.count, one.name, one.apgcode) for one in later],
        },
        "settles": f"{pattern.generation + fate.lifespan:,}" if settles and fate.lifespan else None,
    }
    outlines = [(box, row) for row, kind in enumerate(kinds) for box in boxes[kind]]
    return Report(pattern, panel, outlines)


def _row(count: int, name: str | None, apgcode: str | None) -> dict[str, str]:
    return {
        "count": f"{count:,}",
        "name": name or apgcode or "unnamed",
        "apgcode": apgcode or "",
        "kind": _KINDS.get((apgcode or "")[:2], "oscillator"),
    }
