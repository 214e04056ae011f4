"""How `gridwright mark` grows from a class to a school, each in one zip as Moodle gives it."""

import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.mark import CLASS, mark, new_seed, program
from benchmarks.measure import Row

SCHOOL = 300


def moodle_zip(folder: str, pupils: int) -> Path:
    path = Path(folder, f"{pupils}.zip")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(pupils):
            suffix, source = program(number)
            archive.writestr(f"Elev {number}_{number}_assignsubmission_file/main{suffix}", source)
    return path


def rows() -> Iterator[Row]:
    seed = new_seed()
    with tempfile.TemporaryDirectory() as scratch:
        (small, few), (large, many) = (
            mark("cifru", moodle_zip(scratch, pupils), "--seed", seed) for pupils in (CLASS, SCHOOL)
        )
    if many != few * (SCHOOL // CLASS):
        raise RuntimeError(f"with seed {seed}, the class got {few} and the school {many}")
    times, memory = large.seconds / small.seconds, large.peak_bytes / small.peak_bytes
    measured = (
        f"{large.seconds:.1f} s, {times:.1f}× the time of 30; `mark` itself holds"
        f" {large.peak_bytes >> 20} MB, against {small.peak_bytes >> 20} MB"
    )
    target = "at most 11×, and memory flat"
    yield Row(
        "`mark cifru` on 300 pupils in one zip", measured, target, times <= 11 and memory < 1.25
    )
