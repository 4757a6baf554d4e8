"""The loops of `loops.lua`. This runs under `life script`, and under a Python that has the wheel."""

from collections.abc import Callable

import golly as g


def timed(name: str, work: Callable[[], int]) -> None:
    start = g.millisecs()
    result = work()
    print(f"{name}: {(g.millisecs() - start) / 1000:.2f} s, result {result}")


def collisions() -> int:
    glider, total = g.parse("bo$2bo$3o!"), 0
    for number in range(10_000):
        if not g.empty():
            g.select(g.getrect())
            g.clear(0)
        g.putcells(glider)
        g.putcells(g.evolve(glider, number % 4), 20 + number // 4 % 25, number // 100 % 10 - 5, -1, 0, 0, 1)
        g.run(256)
        total += int(g.getpop()) + len(g.getcells(g.getrect()))
    return total


def cells() -> int:
    g.new("")
    for y in range(1000):
        for x in range(1000):
            g.setcell(x, y, (x * x + y) % 3 % 2)
    return int(g.getpop())


timed("10,000 collisions", collisions)
timed("A million cells", cells)
