"""`gridwright mark` against one `judge` command a pupil, which has to give the same marks."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.mark import CLASS, make_class, mark, new_seed
from benchmarks.measure import GRIDWRIGHT, Row, run_process


def rows() -> Iterator[Row]:
    seed = new_seed()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "class")
        command = GRIDWRIGHT, "judge", "cifru", "--seed", seed, "--json", "--"
        judged = [run_process([*command, file], check=False) for file in make_class(folder, CLASS)]
        together, marks = mark("cifru", folder, "--seed", seed)
    reports = [json.loads(done.stdout) for done in judged]
    expected = [(report["verdict"], report["groups"]["classic"]["passed"]) for report in reports]
    if marks != expected:
        raise RuntimeError(f"with seed {seed}, mark gave {marks} and judge {expected}")
    apart = sum(done.seconds for done in judged)
    share = together.seconds / apart
    measured = f"{together.seconds:.1f} s, {share:.2f} of the {apart:.1f} s of 30 `judge` commands"
    yield Row("`mark cifru` on 30 programs", measured, "at most 0.5", share <= 0.5)
