"""A single-threaded executor that logs every failure, even if the caller discards the future."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import override

_logger = logging.getLogger(__name__)


class SerialExecutor(ThreadPoolExecutor):
    """Run tasks in submission order on one thread, which Python joins before it exits.

    A task's exception is logged with its traceback and set on its future. Later tasks still run.

    Parameters
    ----------
    name
        The thread's name, which also appears in the log.
    """

    def __init__(self, name: str) -> None:
        super().__init__(1, name)
        self._name = name

    @override
    def submit[**P, T](self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        def run_task() -> T:
            try:
                return fn(*args, **kwargs)
            except Exception:
                _logger.exception("A task on the %s thread failed.", self._name)
                raise

        return super().submit(run_task)
