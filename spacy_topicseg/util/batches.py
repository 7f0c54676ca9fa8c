"""Group a stream into batches of a bounded size."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
BATCH_ITEMS = 400


def batches(
    items: Iterable[Item], size_of: Callable[[Item], int], size: int, most: int = BATCH_ITEMS
) -> Iterator[list[Item]]:
    """Group items into batches. One is full when it reaches `size`, or has the `most` items."""
    batch, total = [], 0
    try:
        for item in items:
            total += size_of(item)
            batch.append(item)
            if total >= size or len(batch) >= most:
                yield batch
                batch, total = [], 0
    except Exception:
        if batch:  # What was read before the error is not lost.
            yield batch
        raise
    if batch:
        yield batch
