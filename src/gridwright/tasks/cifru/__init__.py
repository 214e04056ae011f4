"""cifru: turn each ring of a lock so that its best side is on top."""

from typing import TYPE_CHECKING

from gridwright import lazy, tasks
from gridwright.language import N_
from gridwright.tasks.cifru.format import read, solve, write

if TYPE_CHECKING:
    from gridwright.tasks.cifru.cases import DEMANDS, KINDS, SUITE, group_of, smaller, test_of
    from gridwright.tasks.cifru.verdicts import check, validate
else:
    __getattr__, __dir__ = lazy.exports(__name__, tasks.LAZY_NAMES)

TITLE = N_("Cifru")
ORIGIN = N_("the Romanian National Olympiad in Informatics, 2007, class VI")
USES_FILES = True
ONE_RIGHT_OUTPUT = True
