"""Every way in which two gliders can collide, grouped by what is left."""

from collections import defaultdict
from itertools import product

import life

glider = life.Pattern.parse("bo$2bo$3o!")  # It flies right and down.
from_the_side = glider.flip_x().shift(16, 0)
head_on = glider.rotate(180).shift(16, 16)

collisions: dict[str, list[life.Pattern]] = defaultdict(list)
for other in [from_the_side, head_on]:
    for phase, dx, dy in product(range(4), range(2), range(-12, 13)):
        start = glider | other.advance(phase).shift(dx, dy)
        if start.advance(100) == glider.advance(100) | other.advance(phase + 100).shift(dx, dy):
            continue  # They miss each other.
        objects = start.identify().objects
        collisions[", ".join(f"{kind.count} {kind.name or kind.apgcode}" for kind in objects) or "nothing"].append(
            start
        )

for outcome, starts in sorted(collisions.items(), key=lambda entry: len(entry[1]), reverse=True):
    print(f"{outcome}\n    {starts[0].to_text().splitlines()[-1]}")
print(f"{len(collisions)} outcomes")
