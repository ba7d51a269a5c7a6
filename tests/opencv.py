"""Usage: opencv.py LIBTRIVET FILE.png...   Compares borders and pixel centres with OpenCV's."""

import ctypes as c
import sys
from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np

F32 = 9


class Array(c.Structure):
    _fields_ = (("words", c.c_uint64 * 8),)


class Matrix(c.Structure):
    _fields_ = (("array", Array), ("words", c.c_uint64 * 5))


class Image(c.Structure):
    _fields_ = (("array", Array), ("words", c.c_uint64 * 6))


class Trivet:
    """The few calls that are compared, on f32 images."""

    def __init__(self, path: str) -> None:
        self.library = c.CDLL(path)
        self.library.trivet_view.restype = Array
        self.library.trivet_as_matrix.restype = Matrix
        self.library.trivet_as_image.restype = Image
        self.library.trivet_error.restype = c.c_char_p
        self.context = c.c_void_p()
        self.library.trivet_open(c.byref(self.context), b"cpu")

    def view(self, values: Any) -> Any:
        array = self.library.trivet_view(
            c.c_void_p(values.ctypes.data), F32, c.c_size_t(values.size)
        )
        if values.ndim == 2:
            sizes = (*values.shape, values.shape[1])
            return self.library.trivet_as_matrix(array, *map(c.c_size_t, sizes))
        height, width, channels = values.shape
        sizes = (width, height, channels, values.strides[0])
        return self.library.trivet_as_image(array, *map(c.c_size_t, sizes))

    def call(self, name: str, shape: tuple[int, ...], source: Any, *rest: object) -> Any:
        out = np.empty(shape, np.float32)
        function = getattr(self.library, f"trivet_{name}")
        if function(self.context, self.view(out), self.view(source), *rest, 0) != 0:
            sys.exit(self.library.trivet_error().decode())
        return out


def pairs(trivet: Trivet, photo: Any) -> Iterator[tuple[str, Any, Any]]:
    """A name, our result and OpenCV's."""
    weights = np.random.default_rng(1).random((4, 5), np.float32) / 10
    borders = (cv2.BORDER_REPLICATE, cv2.BORDER_REFLECT_101, cv2.BORDER_CONSTANT)
    for ours, theirs in enumerate(borders, 1):
        edge = (ours, c.c_double(0))
        yield (
            f"convolve, border {ours}",
            trivet.call("convolve", photo.shape, photo, trivet.view(weights), *edge),
            cv2.filter2D(photo, -1, weights, borderType=theirs),
        )
        yield (
            f"Gaussian, border {ours}",
            trivet.call("gaussian_blur", photo.shape, photo, c.c_double(2), c.c_size_t(6), *edge),
            cv2.GaussianBlur(photo, (13, 13), 2, borderType=theirs),
        )
        yield (
            f"box, border {ours}",
            trivet.call("box_blur", photo.shape, photo, c.c_size_t(4), c.c_size_t(7), *edge),
            cv2.blur(photo, (4, 7), borderType=theirs),
        )
    for ours, theirs in enumerate((cv2.INTER_NEAREST_EXACT, cv2.INTER_LINEAR, cv2.INTER_AREA), 1):
        # With these sizes no centre falls between two pixels, where nearest is a matter of rounding.
        for height, width in ((32, 64), (128, 256)):
            yield (
                f"sampling {ours} to {width} x {height}",
                trivet.call("resize", (height, width, 3), photo, ours),
                cv2.resize(photo, (width, height), interpolation=theirs),
            )


def main() -> None:
    trivet = Trivet(sys.argv[1])
    for path in sys.argv[2:]:
        photo = np.array(cv2.imread(path), np.float32)
        for name, ours, theirs in pairs(trivet, photo):
            difference = float(np.abs(ours - theirs).max())
            print(f"{name}: {difference:.5f}")
            if not difference < 0.002:
                sys.exit(f"{path} differs from OpenCV {cv2.__version__}")


if __name__ == "__main__":
    main()
