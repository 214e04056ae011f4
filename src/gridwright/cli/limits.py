"""The options that `judge`, `mark` and `export` share."""

import math
from typing import TYPE_CHECKING

import click

from gridwright.errors import BadInput
from gridwright.language import _

if TYPE_CHECKING:
    from gridwright.judge.process import Limits

time_limit_option = click.option(
    "--time-limit", metavar="S", type=float, help="Seconds for each test; 2 by default."
)
memory_limit_option = click.option(
    "--memory-limit",
    metavar="MB",
    type=click.IntRange(min=1),
    help="Megabytes of memory; 256 by default.",
)
group_option = click.option(
    "--group",
    "groups",
    metavar="GROUP",
    multiple=True,
    help="Only this group of tests, classic or strict. May be repeated.",
)


def limits_of(time_limit: float | None, memory_limit: int | None) -> "Limits":
    from gridwright.judge.process import MB, Limits

    limits = Limits()
    if time_limit is not None:
        if not 0 < time_limit < math.inf:
            raise BadInput(
                _("the time limit is {found:g}, expected seconds, more than 0", found=time_limit)
            )
        limits = limits._replace(seconds=time_limit)
    return limits if memory_limit is None else limits._replace(memory_bytes=memory_limit * MB)
