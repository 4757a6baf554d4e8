"""How one soup fares under each rule that differs from Life by a single count. Writes rule-sweep.png."""

import life
from matplotlib.figure import Figure

SIDE, GENERATIONS, EVERY = 256, 2000, 10


def toggled(counts: str, count: int) -> str:
    return "".join(sorted(set(counts) ^ {str(count)}))


rules = [f"B{toggled('3', count)}/S23" for count in range(4, 9)] + [f"B3/S{toggled('23', count)}" for count in range(9)]
figure = Figure(figsize=(9, 5), layout="constrained")
axes = figure.subplots()
for number, rule in enumerate(["B3/S23", *rules]):
    soup = life.random(SIDE, SIDE, seed=1, rule=f"{rule}:T{SIDE},{SIDE}")
    density = soup.populations(GENERATIONS, every=EVERY) / SIDE**2
    axes.plot(range(0, GENERATIONS + 1, EVERY), density, label=rule, linestyle="-" if number < 10 else "--")
    print(f"{rule:<10} {density[-1]:.1%}")
axes.set(xlabel="Generation", ylabel="Share of live cells")
figure.legend(loc="outside right upper")
figure.savefig("rule-sweep.png")
