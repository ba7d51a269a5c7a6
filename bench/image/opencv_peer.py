"""OpenCV's side of the CPU rows: makes one call for each row read, and answers with a line."""

import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any

try:
    import cv2
    import numpy as np
except ImportError:
    sys.exit(1)


@lru_cache(maxsize=1)
def prepare(row: str) -> Callable[[], object]:
    """The call for a row such as "box 5 x 5, u8 x 3, 7680, 7680", with its output allocated.

    The last two fields are the widths of the output and the input, which are 16 by 9.
    """
    call, samples, out_width, in_width = row.split(", ")
    kind, channels = samples.split(" x ")
    dtype: Any = np.uint8 if kind == "u8" else np.float32
    shape = (int(in_width) // 16 * 9, int(in_width), int(channels))
    source = np.random.default_rng(1).integers(0, 256, shape, np.uint8).astype(dtype)
    height, width = int(out_width) // 16 * 9, int(out_width)
    out = np.ones((height, width, int(channels)), dtype)
    border = cv2.BORDER_REPLICATE
    if call.startswith("Gaussian"):
        return lambda: cv2.GaussianBlur(source, (5, 5), 1.2, out, borderType=border)
    if call.startswith("box"):
        return lambda: cv2.blur(source, (5, 5), out, borderType=border)
    if call.startswith("transpose"):
        turned = np.ones((width, height, int(channels)), dtype)
        return lambda: cv2.transpose(source, turned)
    if call.startswith("median"):
        return lambda: cv2.medianBlur(source, 3, out)
    sampling = cv2.INTER_AREA if call.startswith("area") else cv2.INTER_LINEAR
    return lambda: cv2.resize(source, (width, height), out, interpolation=sampling)


def main() -> None:
    cv2.setNumThreads(1)
    print(cv2.__version__, flush=True)
    for row in sys.stdin:
        prepare(row.strip())()
        print(flush=True)


if __name__ == "__main__":
    main()
