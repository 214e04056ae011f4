"""The `gridwright` command: finds the subcommand, and turns errors into exit codes."""

import atexit
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from gridwright import __version__, files, lazy, progress, tasks, termination
from gridwright.cli import streams
from gridwright.cli.console import note, wait_bar
from gridwright.errors import BadInput, NoSolution, Undecided
from gridwright.language import N_, _

# Each command and the module of this package that defines it, imported only when it is needed.
_COMMANDS = {
    "solve": "solve",
    "explain": "explain",
    "validate": "contest",
    "check": "contest",
    "generate": "contest",
    "judge": "judge",
    "mark": "mark",
    "statement": "statement",
    "export": "export",
    "life": "life",
    "grille": "grille",
}
_find_command = lazy.exports(__name__, _COMMANDS)[0]

NO, BAD_INPUT, UNDECIDED, INTERRUPTED, PIPE_CLOSED = 1, 2, 3, 130, 141
# The system's own words for what pupils and teachers run into.
_TRANSLATED_ERRORS = (
    N_("no such file or directory"),
    N_("is a directory"),
    N_("permission denied"),
    N_("no space left on device"),
)


@contextmanager
def _exit_codes() -> Iterator[None]:
    """End every foreseen failure with one line and its exit code."""
    try:
        yield
        return
    except NoSolution as error:
        code, message = NO, str(error)
    except BadInput as error:
        code, message = BAD_INPUT, str(error)
    except Undecided as error:
        code, message = UNDECIDED, str(error)
    except MemoryError:
        code, message = UNDECIDED, _("the machine ran out of memory")
    except KeyboardInterrupt as error:
        code, message = INTERRUPTED, " ".join([_("interrupted"), *map(str, error.args)])
    except OSError as error:
        if error.filename is None:
            streams.abandon_standard_output()
        if streams.is_closed_pipe(error):
            sys.exit(PIPE_CLOSED)
        code, message = BAD_INPUT, _described(error)
    click.echo(message, err=True)
    sys.exit(code)


def _described(error: OSError) -> str:
    reason = (error.strerror or str(error)).lower()
    reason = _(reason) if reason in _TRANSLATED_ERRORS else reason
    if not error.filename:
        return reason
    if sys.platform == "win32" and isinstance(error, PermissionError):
        if os.path.isdir(error.filename):
            reason = _("is a directory")
        elif os.access(error.filename, os.W_OK):
            advice = _("if another program has it open, close it there")
            reason = f"{reason.rstrip('.')}; {advice}"
    return f"{error.filename}: {reason}"


class _Commands(click.Group):
    def main(self, *args: Any, **options: Any) -> Any:
        streams.prepare()
        # Looking for garbage during the imports, and again in a process that is ending, would each
        # take a tenth of a short command's time.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        # Expanding `*`, `$` and `%` on Windows would rewrite messages and judged commands.
        return super().main(*args, **{"windows_expand_args": False, **options})

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _find_command(cmd_name) if cmd_name in _COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            if args[0] in tasks.names():
                ctx.fail(f"{args[0]!r} is a task, not a command. Did you mean 'solve {args[0]}'?")
            for close in get_close_matches(args[0], _COMMANDS, n=1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {close!r}?")
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _exit_codes():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with termination.unwinding(), _exit_codes(), files.keeping_inputs(note):
            return super().invoke(ctx)


@click.group("gridwright", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="gridwright", message="%(prog)s %(version)s")
def main() -> None:
    """Turning grilles (sablon), the Game of Life (life) and ring locks (cifru).

    \b
    Examples:
      gridwright solve sablon sablon.in
      gridwright judge cifru -- solution.cpp
      gridwright life run acorn --steps 10^18 --population
      gridwright grille crack secret.txt
    """
    progress.listeners[:] = [note]
    progress.waiting = wait_bar
    # Populations and sums are exact, however many digits they take.
    sys.set_int_max_str_digits(0)
    # No command does linear algebra, and starting OpenBLAS's threads slows NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
