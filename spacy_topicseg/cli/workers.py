"""Run a job here, in several processes or on a Dask cluster. The results are the same, and in order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from ..errors import SettingError, TopicsegError
from ..util.batches import batches
from ..workflows.jobs import BATCH_CHARACTERS, in_order

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    jobs: int | None
    scheduler: str | None

    def by_default(self, jobs: int) -> "Workers":
        """Unless the user has chosen, take up to so many processes, as far as there are cores for them."""
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return replace(self, jobs=self.jobs or min(jobs, cores))

    @property
    def are_others(self) -> bool:
        return (self.jobs or 1) > 1 or self.scheduler is not None

    def map(
        self, job: Callable[[Sequence[Item]], Result], items: Iterable[Item], size_of: Callable[[Item], int]
    ) -> Iterator[Result]:
        """Yield the job's result for each batch."""
        work = batches(with_progress(items), size_of, BATCH_CHARACTERS)
        if not self.are_others:
            yield from map(job, work)
            return
        with self._pool() as pool:
            yield from in_order(job, work, pool)

    @contextmanager
    def _pool(self) -> Iterator[Executor]:
        if self.scheduler is None:
            pool = ProcessPoolExecutor(self.jobs, initializer=_follow_parent)
            try:
                yield pool
            except BrokenExecutor:
                raise TopicsegError("a worker process died, perhaps for want of memory") from None
            finally:
                pool.shutdown(cancel_futures=True)
            return
        try:
            import distributed
        except ImportError:
            raise SettingError("--scheduler needs an extra: pip install 'spacy-topicseg[dask]'") from None
        try:
            distributed.comm.get_address_host_port(self.scheduler)  # A client fails noisily on a bad one.
            client = distributed.Client(self.scheduler, timeout=10, set_as_default=False)
        except (ValueError, OSError) as error:
            raise SettingError(f"the scheduler {self.scheduler} cannot be reached ({error})") from None
        with client:
            try:
                yield client.get_executor(pure=False)
            except distributed.KilledWorker:
                raise TopicsegError(
                    "one batch made several workers die, perhaps for want of memory"
                ) from None


def _follow_parent() -> None:
    """Leave Ctrl-C to the command, and end with it, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent: Any = multiprocessing.parent_process()

    def wait() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def with_progress(items: Iterable[Item], unit: str = "documents") -> Iterable[Item]:
    """Show a bar on a terminal, once the work has taken two seconds."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, unit=f" {unit}", delay=2, leave=False)
