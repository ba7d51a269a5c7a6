"""SciPy's side of cpu.c: makes one product for each empty line read, and answers with one.

A line such as "f32 100 460 1" gives the type, rows, entries and dense columns of the next
problem, and the bytes of its arrays follow. SciPy's product allocates its result.
"""

import sys
from typing import Any

try:
    import numpy as np
    import scipy
    from scipy.sparse import csr_matrix
except ImportError:
    sys.exit(1)


def read_array(dtype: Any, count: int) -> Any:
    """A copy, so that NumPy gives it huge pages as it does its own arrays."""
    return np.frombuffer(sys.stdin.buffer.read(count * np.dtype(dtype).itemsize), dtype).copy()


def read_problem(line: bytes) -> tuple[Any, Any]:
    kind, *sizes = line.split()
    rows, entries, width = map(int, sizes)
    dtype = np.float32 if kind == b"f32" else np.float64
    arrays = read_array(dtype, entries), read_array(np.int32, entries), read_array(np.int32, rows + 1)
    dense = read_array(dtype, rows * width)
    return csr_matrix(arrays, (rows, rows)), dense if width == 1 else dense.reshape(rows, width)


def main() -> None:
    print(scipy.__version__, flush=True)
    matrix: Any = None
    dense: Any = None
    for line in sys.stdin.buffer:
        if line.strip():
            matrix, dense = read_problem(line)
        else:
            matrix.dot(dense)
            print(flush=True)


if __name__ == "__main__":
    main()
