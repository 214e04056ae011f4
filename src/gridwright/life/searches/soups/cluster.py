"""A Dask cluster as the executor of a search."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any

from gridwright.errors import BadInput, GridwrightError
from gridwright.text import quote

_CONNECTING_SECONDS = 10


class _ClientExecutor(Executor):
    """`Client.get_executor` leaves a future pending for ever if the scheduler dies while its
    result is being fetched. Here that future fails.
    """

    def __init__(self, client: Any) -> None:
        self._client = client

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        async def result_of(task: Awaitable[Any]) -> Any:
            return await task

        task = self._client.submit(function, *args, pure=False, **kwargs)
        return asyncio.run_coroutine_threadsafe(result_of(task), self._client.loop.asyncio_loop)


@contextmanager
def _unlogged() -> Iterator[None]:
    """Dask and Tornado would log a traceback for each failure that they also raise."""
    logging.disable(logging.ERROR)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


@contextmanager
def connected(address: str) -> Iterator[tuple[Executor, int]]:
    """The cluster's executor, and its number of threads now. Its failures become `BadInput`."""
    try:
        from distributed import Client
    except ImportError:
        raise BadInput("--scheduler needs Dask: pip install 'gridwright[cluster]'") from None
    connect: Any = Client
    try:
        with _unlogged():
            client = connect(address, timeout=_CONNECTING_SECONDS)
    except (OSError, ValueError):
        raise BadInput(
            f"no Dask scheduler answers at {quote(address, 80)}; "
            "expected the address that `dask scheduler` prints, such as tcp://10.0.0.5:8786"
        ) from None
    with _unlogged(), client:
        try:
            yield _ClientExecutor(client), sum(client.nthreads().values())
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
