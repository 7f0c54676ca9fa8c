"""Keep BLAS to one thread while our networks run.

Their products are too small to gain from more. Idle BLAS threads spin, which doubles the processor time of
one process, and leaves several processes no faster than one.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock, _limit, _n_callers = threading.Lock(), ExitStack(), 0


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The setting is the whole process's, so the first caller makes it and the last one undoes it."""
    global _n_callers
    with _lock:
        if not _n_callers:
            for library in _blas().lib_controllers:  # The controller's own `limit` is several times slower.
                if (n_threads := library.num_threads) != 1:
                    library.set_num_threads(1)
                    _limit.callback(library.set_num_threads, n_threads)
        _n_callers += 1
    try:
        yield
    finally:
        with _lock:
            _n_callers -= 1
            if not _n_callers:
                _limit.close()
