import signal
import subprocess
import sys

import pytest

from gridwright import Undecided
from gridwright.grille.conventions import Convention
from gridwright.grille.recovery.propagation import propagate
from gridwright.grille.recovery.puzzle import pose
from gridwright.grille.recovery.sat import Formula
from gridwright.progress import Deadline
from tests.support import ROOT


def endless_formula(deadline):
    """50 holes for 49 orbits: counting settles it at once, and a SAT solver never does."""
    remainder = propagate(pose("A" * 200, "A" * 196, Convention("paper", (14, 14))), Deadline())
    formula = Formula(remainder, set(), deadline)
    assert not formula.decide(1)
    return formula


class Countdown(Deadline):
    checks = 1000

    def left(self):
        self.checks -= 1
        return self.checks


def test_the_time_limit_is_checked_between_slices():
    deadline = Countdown()
    formula = endless_formula(deadline)
    deadline.checks = 3
    with pytest.raises(Undecided):
        formula.decide(10**9)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_inside_the_solver_is_a_keyboard_interrupt():
    script = """
import signal
from gridwright.progress import Deadline
from tests.grille.recovery.test_sat import endless_formula

signal.signal(signal.SIGINT, signal.default_int_handler)
deadline = Deadline()
formula = endless_formula(deadline)
deadline.left = lambda: print("in a slice", flush=True) or 1
try:
    formula.decide(10**9)
except KeyboardInterrupt:
    raise SystemExit(130)
"""
    with subprocess.Popen(
        [sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE
    ) as child:
        try:
            child.stdout.readline()
            child.send_signal(signal.SIGINT)
            assert child.wait(60) == 130
        finally:
            child.kill()
