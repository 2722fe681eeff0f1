"""Trials shared among processes, for the library and the command. The page has a pool of workers instead.

joblib is imported on first use, since it takes as long to import as the whole library.
"""

from collections.abc import Callable
from typing import TypeVar

from adaboost_lab.analysis.jobs import Steps, finished, one_by_one

T = TypeVar("T")
# Each process holds its own copy of the table, and several times as much while it trains.
CELLS_IN_ALL_PROCESSES = 20_000_000
# Below this, starting the processes takes longer than they save.
FEWEST_CELLS = 5000


def processes_for(cells: int, trials: int) -> int:
    """One for each core, as far as memory allows."""
    from joblib import cpu_count

    if cells < FEWEST_CELLS:
        return 1
    return max(min(int(cpu_count()), trials, CELLS_IN_ALL_PROCESSES // cells), 1)


def in_processes(trial: Callable[[int], Steps[T]], count: int, n_jobs: int | None) -> Steps[list[T]]:
    """The results of trials 0, 1, 2… `n_jobs` is as in scikit-learn."""
    from joblib import Parallel, delayed, effective_n_jobs

    if effective_n_jobs(n_jobs) == 1:
        return (yield from one_by_one(trial, count))
    pool = Parallel(n_jobs, return_as="generator")
    results = []
    for result in pool(delayed(_result)(trial, number) for number in range(count)):
        results.append(result)
        yield len(results) / count
    return results


def _result(trial: Callable[[int], Steps[T]], number: int) -> T:
    return finished(trial(number))
