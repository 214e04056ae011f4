import pytest

from gridwright.judge.shrinking import Failure


@pytest.fixture
def unshrunk(monkeypatch):
    """Explain a failure as it is. Shrinking has its own tests, and can take seconds."""
    monkeypatch.setattr(
        "gridwright.judge.counterexample.shrink",
        lambda trial, case, outcome: Failure(case.text, outcome),
    )
