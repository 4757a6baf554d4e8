"""Times `life` beside python-lifelib, and a Dask cluster beside threads. Needs `python-lifelib` and a C++ compiler."""

import time
from collections.abc import Callable
from itertools import product
from typing import Any

import life
import life.distributed
import lifelib
from distributed import Client

GLIDER = "bo$2bo$3o!"
PLACES = list(product(range(20, 70), range(-25, 25), range(4)))


def seconds(work: Callable[[], object]) -> tuple[float, object]:
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def compare(title: str, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    (own, result), (other, expected) = seconds(ours), seconds(theirs)
    assert result == expected
    print(f"{title}: {own:.2f} s against {other:.2f} s")


def our_collisions() -> list[tuple[int, bool]]:
    glider = life.Pattern.parse(GLIDER)
    others = [glider.advance(phase).flip_x() for phase in range(4)]
    outcomes = []
    for x, y, phase in PLACES:
        ash = (glider | others[phase].shift(x, y)).advance(1024)
        outcomes.append((ash.population, sum(kind.count for kind in ash.identify().objects) > 0))
    return outcomes


def their_collisions(tree: Any) -> list[tuple[int, bool]]:
    glider = tree.pattern(GLIDER)
    others = [glider[phase]("flip_x") for phase in range(4)]
    outcomes = []
    for x, y, phase in PLACES:
        ash = (glider | others[phase](x, y))[1024]
        pieces = ash.components()
        outcomes.append((ash.population, len([piece.apgcode for piece in pieces]) > 0))
    return outcomes


if __name__ == "__main__":
    tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)
    soup = life.random(1024, 1024, seed=1)
    text = soup.to_text()
    compare(
        "A 1024x1024 soup to 2^30", lambda: soup.advance(2**30).population, lambda: tree.pattern(text)[2**30].population
    )
    compare("10,000 collisions", our_collisions, lambda: their_collisions(tree))
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:  # type: ignore[no-untyped-call]
        compare(
            "200,000 soups on two workers, and on two threads",
            lambda: life.distributed.search(client, seed="bench", soups=200_000),
            lambda: life.search(seed="bench", soups=200_000, threads=2),
        )
