import runpy

import pytest

from gridwright.judge.export import standalone


@pytest.mark.parametrize(
    "rules",
    [
        "SIZE = 3\n",
        "import math\nSIZE = math.isqrt(9)\n",
        '"""Rules."""\nAREA = 9\nfrom math import (\n    isqrt,\n)\nSIZE = isqrt(AREA)\n',
    ],
)
def test_rules_need_no_docstring_and_may_import_anywhere(rules, tmp_path, monkeypatch):
    name = f"rules_{tmp_path.name}"
    (tmp_path / f"{name}.py").write_text(rules)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(standalone, "rules_of", lambda _: __import__(name))
    (tmp_path / "checker.py").write_text(standalone.program("new", "Checks.", ""))
    assert runpy.run_path(str(tmp_path / "checker.py"))["SIZE"] == 3
