"""Soup search on a Dask cluster. Dask schedules, retries and shows progress; this only cuts the range and adds up."""

from functools import reduce
from itertools import pairwise
from operator import add
from typing import Any

import life

try:
    from dask.delayed import delayed
    from distributed import Client
except ImportError as error:
    raise ImportError("life.distributed needs Dask: pip install 'dask[distributed]'") from error

# A task starts with an empty memory of shapes, so it should last for some seconds.
_SOUPS_IN_A_TASK = 100_000
_SMALLEST_TASK = 1_000

# Beyond this many for each thread, the tasks grow instead. So any search is a small graph.
_MOST_TASKS_FOR_A_THREAD = 64
# A cluster may start with few workers or none, and grow with the work. A large search expects this many threads.
_THREADS_TO_COME = 256
_MERGED_AT_ONCE = 16


def search(
    client: Client, *, seed: str, soups: int, start: int = 0, symmetry: str = "C1", rule: str | life.Rule = "B3/S23"
) -> life.Census:
    """Give the same census as `life.search`, computed by the client's workers, which need `life` installed."""
    if soups < 0 or start < 0:
        raise ValueError("a count cannot be negative")
    # This refuses here what every worker would refuse.
    nothing = life.search(seed=seed, soups=0, start=start + soups, symmetry=symmetry, rule=rule, threads=1)
    threads = sum(client.nthreads().values())  # type: ignore[no-untyped-call]
    parts: list[Any] = [
        delayed(_search_part, pure=True)(seed, first, end, symmetry, rule)
        for first, end in pairwise(start + cut for cut in _cuts(soups, _expected_threads(soups, threads)))
    ]
    while len(parts) > 1:
        groups = (parts[at : at + _MERGED_AT_ONCE] for at in range(0, len(parts), _MERGED_AT_ONCE))
        parts = [delayed(_merge, pure=True)(group) for group in groups]
    census: life.Census = client.compute(parts[0]).result()  # type: ignore[no-untyped-call]
    return nothing + census


def _expected_threads(soups: int, threads: int) -> int:
    """Give the cluster's threads, or more if the search has work for more."""
    kept_busy = soups // (_SOUPS_IN_A_TASK * _MOST_TASKS_FOR_A_THREAD)
    return max(threads, min(kept_busy, _THREADS_TO_COME))


def _cuts(soups: int, threads: int) -> list[int]:
    """Cut so that each thread gets as many tasks as any other."""
    threads = max(threads, 1)
    rounds = min(max(soups // (threads * _SOUPS_IN_A_TASK), 1), _MOST_TASKS_FOR_A_THREAD)
    tasks = max(min(rounds * threads, soups // _SMALLEST_TASK), 1)
    return [soups * task // tasks for task in range(tasks + 1)]


def _search_part(seed: str, first: int, end: int, symmetry: str, rule: str | life.Rule) -> life.Census:
    return life.search(seed=seed, soups=end - first, start=first, symmetry=symmetry, rule=rule, threads=1)


def _merge(parts: list[life.Census]) -> life.Census:
    return reduce(add, parts)
