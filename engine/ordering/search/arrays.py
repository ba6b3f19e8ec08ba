"""The arrays that the searches share. This needs no numba, which is slow to load."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Keys = NDArray[np.int64]
Precedence = NDArray[np.bool_]
"""`[i, j]` says that i must precede j."""

ANYWHERE, LEFT, RIGHT = range(3)
"""The planes of a domain's scores for pairs; see `lattice`."""
ADJACENT = 3
"""The plane of bigram steps, which follows those three in one array of *cells*."""
NEVER = -float(1 << 20)
"""The score of a step that no order may take. It is finite, so that sums need no special case."""
NEGLIGIBLE = -300.0
"""A smaller log share adds nothing to Z, and underflow is slow."""
