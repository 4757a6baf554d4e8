"""Runs the pattern on show, and leaves it at the generation with the highest population."""

import golly as g

limit = int(g.getstring("How many generations?", "1000"))
populations = [int(g.getpop())]
for _ in range(limit):
    g.run(1)
    populations.append(int(g.getpop()))

g.reset()
g.run(populations.index(max(populations)))
g.fit()
g.show(f"Generation {g.getgen()} has {g.getpop()} cells")
