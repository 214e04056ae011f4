import subprocess
import time

import psutil
import pytest

from gridwright.judge.process.clock import Clock, all_asleep
from gridwright.judge.process.endings import ending
from tests.judge.programs import python


def charged(share, asleep, seconds=4):
    """For a program that gets this share of a processor, in steps of Windows's timer."""
    clock = Clock()
    for number in range(1, 25 * seconds + 1):
        clock.sample(number / 25, int(share * number / 25 * 64) / 64, asleep)
    return clock.seconds()


@pytest.mark.parametrize("asleep", [False, None])
@pytest.mark.parametrize("share", [1, 0.3, 0.03])
def test_waiting_for_a_processor_is_free(share, asleep):
    assert charged(share, asleep) == pytest.approx(4 * share, abs=0.02)


def test_sleep_is_charged_whether_or_not_the_system_shows_it():
    assert charged(0, True) == pytest.approx(4)
    assert 3 <= charged(0, None) <= 4


def test_a_short_standstill_is_not_taken_for_sleep():
    clock = Clock()
    for elapsed, cpu_seconds in (0.5, 0), (0.9, 0), (1.1, 0.1), (2.0, 0.1), (2.2, 0.2):
        clock.sample(elapsed, cpu_seconds, None)
    assert clock.seconds() == 0.2


def test_a_program_that_never_gets_its_turn_still_ends():
    assert charged(0, False, seconds=26) > 2


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux shows a thread's state")
def test_a_second_thread_at_work_is_not_taken_for_sleep():
    # The hash releases the GIL, so the second thread never blocks once it has used 0.1 s.
    source = "import hashlib as h, threading as t\n"
    source += "t.Thread(target=h.pbkdf2_hmac, args=('sha1', b'', b'', 10**9)).start()"
    with subprocess.Popen(python(source)) as child:
        process = psutil.Process(child.pid)
        while process.status() != psutil.STATUS_SLEEPING or not any(
            thread.id != child.pid and thread.user_time > 0.1 for thread in process.threads()
        ):
            time.sleep(0.01)
        found = all_asleep([process])
        child.kill()
    assert found is False


def test_windowss_exit_codes_are_named():
    assert ending(3221225477) == "it was ended by STATUS_ACCESS_VIOLATION (access violation)"
    assert ending(3) == "it ended with exit code 3"
