"""A Dask cluster as the executor of a search."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from gridwright.errors import BadInput, GridwrightError
from gridwright.text import quote

_CONNECTING_SECONDS = 10


@contextmanager
def connected(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster's executor, and its number of threads now. Its failures become `BadInput`."""
    try:
        from distributed import Client
    except ImportError:
        raise BadInput("--scheduler needs Dask: pip install 'gridwright[cluster]'") from None
    # The client would log a traceback for each failure that it also raises.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    connect: Any = Client
    try:
        client = connect(address, timeout=_CONNECTING_SECONDS)
    except (OSError, ValueError):
        raise BadInput(
            f"no Dask scheduler answers at {quote(address, 80)}; "
            "expected the address that `dask scheduler` prints, such as tcp://10.0.0.5:8786"
        ) from None
    with client:
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except GridwrightError:
            raise
        except Exception as error:  # A worker can send back any error at all.
            if getattr(error, "filename", None):  # It is about a file here, such as the checkpoint.
                raise
            cause = f"{type(error).__name__}: {error}".splitlines()[0].rstrip(": .")
            raise BadInput(
                f"the cluster failed ({cause}); its scheduler must keep running, "
                "and each of its machines needs this version of Gridwright"
            ) from None
