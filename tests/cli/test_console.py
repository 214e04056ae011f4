import io
import sys
import time

from gridwright.cli import console


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_a_wait_is_named_on_a_moving_bar_and_one_within_it_is_not(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    with console.wait_bar("building"), console.wait_bar("compiling"):
        while len(set(screen.getvalue().split("\r"))) < 4:
            time.sleep(0.05)
    assert "| building [00:00]" in screen.getvalue()
    assert "compiling" not in screen.getvalue()
    with console.wait_bar("compiling"):
        assert "| compiling [00:00]" in screen.getvalue()


def test_a_wait_draws_nothing_in_a_pipe(capsys):
    with console.wait_bar("compiling"):
        pass
    assert capsys.readouterr() == ("", "")
