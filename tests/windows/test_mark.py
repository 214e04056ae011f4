"""`mark` on a zip whose names Windows cannot store, with a teacher's tests and checker."""

import json
import os

from tests.judge.marking.classes import fill, zipped
from tests.windows import wine

CHECKER = "import sys; sys.exit(open(sys.argv[2]).read().split() != ['3'])"


def test_every_pupil_in_a_zip_gets_a_row_and_a_page(tmp_path):
    right = "print(sum(map(int, input().split())))"
    handins = {
        "Ștefan_1_assignsubmission_file/con.py": right,
        "a:b.py": right,
        "Győző./t.zip": zipped({"C:\\main.py.txt": "print(4)"}),
    }
    tests = zipped({"1.in": "1 2\r\n", "1.ok": "3\r\n"})
    fill(tmp_path, {"clasă.zip": zipped(handins), "sume.zip": tests, "check.py": CHECKER})
    options = "--checker", "check.py", "--feedback", "pagini", "--time-limit", 60, "--json"
    done = wine.gridwright("mark", "sume.zip", "clasă.zip", *options, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    points = {row["pupil"]: row["points"] for row in json.loads(done.stdout)["pupils"]}
    assert points == {"a_b": 100, "Győző_": 0, "Ștefan": 100}
    assert len(os.listdir(tmp_path / "pagini")) == 3
