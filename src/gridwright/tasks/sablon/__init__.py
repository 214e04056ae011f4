"""sablon: recover a turning grille from a text and the message hidden in it."""

from typing import TYPE_CHECKING

from gridwright import lazy, tasks
from gridwright.language import N_
from gridwright.tasks.sablon.format import read, write
from gridwright.tasks.sablon.solving import solve

if TYPE_CHECKING:
    from gridwright.tasks.sablon.cases import DEMANDS, KINDS, SUITE, group_of, smaller, test_of
    from gridwright.tasks.sablon.verdicts import check, validate
else:
    __getattr__, __dir__ = lazy.exports(__name__, tasks.LAZY_NAMES)

TITLE = N_("Sablon")
ORIGIN = N_("the Romanian National Olympiad in Informatics, 2004, class IX")
USES_FILES = True
ONE_RIGHT_OUTPUT = False
