"""Programs for the judge to run."""

import sys

from gridwright.judge.process import Limits

# No verdict in these tests may depend on how busy the machine is.
ROOMY = Limits(seconds=30)


def python(source, *arguments):
    return [sys.executable, "-S", "-c", source, *map(str, arguments)]
