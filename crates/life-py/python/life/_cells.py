"""What `Pattern.cells` gives under a rule with more than two states."""

import numpy as np


class Cells(np.ndarray[tuple[int, int], np.dtype[np.int64]]):
    """The x and y of each cell. `Pattern` also takes their states from it, but not from an array that is made of it."""

    states: bytes = b""
