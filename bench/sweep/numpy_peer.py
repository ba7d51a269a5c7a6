"""NumPy's side of the sweep: makes each call that it reads, and answers with the seconds.

The arrays lie in a file that the sweep maps too. The time of the same call on two elements is
taken off, so that Python's and NumPy's own overheads do not count against the peer.
"""

import json
import mmap
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

try:
    import numpy as np
except ImportError:
    sys.exit(1)

Array = Any
Work = Callable[[], object]

TYPES = {"f16": "f2", "f32": "f4", "f64": "f8", "cf32": "c8", "cf64": "c16"} | {
    f"{kind}{8 * size}": f"{kind}{size}" for kind in "iu" for size in (1, 2, 4, 8)
}
OPS: list[Any] = [None, np.add, np.multiply, np.minimum, np.maximum, np.subtract, np.divide]
COMPARISONS: list[Any] = [
    None,
    np.less,
    np.equal,
    np.less_equal,
    np.greater,
    np.not_equal,
    np.greater_equal,
]
EXCLUSIVE, DESCENDING, TOWARD_ZERO = 1, 2, 8

# What is left of a call is at least this part of it; the rest of the difference would be noise.
LEAST_PART = 0.05


@dataclass
class Call:
    function: str
    op: int
    flags: int
    columns: int
    lower: float
    upper: float


# Where NumPy makes a new array, the copy into ours is not timed.
unstored: dict[int, tuple[Array, Array]] = {}


def store(out: Array, values: Array) -> None:
    unstored[id(out)] = out, values


def fill(_: Call, out: Array, value: Array) -> Work:
    element = value[0]
    return lambda: out.fill(element)


def binary(call: Call, out: Array, a: Array, b: Array) -> Work:
    op = OPS[call.op]
    if op is np.divide and out.dtype.kind != "f":
        op = np.floor_divide
    return lambda: op(a, b, out=out)


def axpy(call: Call, y: Array, x: Array) -> Work:
    alpha, products = x.dtype.type(call.lower), np.ones_like(x)
    return lambda: np.add(np.multiply(x, alpha, products), y, y)


def axpby(call: Call, y: Array, x: Array) -> Work:
    beta, add = y.dtype.type(call.upper), axpy(call, y, x)
    return lambda: (np.multiply(y, beta, y), add())


def convert(call: Call, out: Array, source: Array) -> Work:
    if source.dtype.kind == "c" and out.dtype.kind != "c":
        source = source.real
    if source.dtype.kind == "f" and out.dtype.kind in "iu" and not call.flags & TOWARD_ZERO:
        return lambda: np.rint(source, out, casting="unsafe")
    return lambda: np.copyto(out, source, casting="unsafe")


def compare(call: Call, mask: Array, a: Array, b: Array) -> Work:
    comparison, out = COMPARISONS[call.op], mask.view(bool)
    return lambda: comparison(a, b, out)


def iota(_: Call, out: Array) -> Work:
    # NumPy cannot count into an array, nor wrap as it counts.
    exact = out.itemsize >= 4 and (out.dtype != np.float32 or len(out) <= 1 << 24)
    if exact:
        return lambda: store(out, np.arange(len(out), dtype=out.dtype))
    return lambda: np.copyto(out, np.arange(len(out), dtype=np.uint32), casting="unsafe")


def histogram(_: Call, counts: Array, source: Array) -> Work:
    return lambda: store(counts, np.bincount(source))


def histogram_even(call: Call, counts: Array, source: Array) -> Work | None:
    if source.dtype == np.float32 and len(counts) > 1 << 22:
        return None  # NumPy refuses edges that f32 cannot tell apart.
    # NumPy may round an edge up from a whole number, and so put its integers in the bin below.
    bounds = (call.lower, call.upper * (1 if source.dtype.kind == "f" else 1 - 2**-50))
    return lambda: store(counts, np.histogram(source, len(counts), bounds)[0])


def gather(_: Call, out: Array, table: Array, indices: Array) -> Work:
    # Out is buffered under the default mode, which raises.
    signed = as_signed(indices)
    return lambda: np.take(table, signed, out=out, mode="clip")


def gather_rows(call: Call, out: Array, table: Array, indices: Array) -> Work:
    rows, out_rows = table.reshape(-1, call.columns), out.reshape(-1, call.columns)
    signed = as_signed(indices)
    return lambda: np.take(rows, signed, 0, out_rows, "clip")


def scatter(_: Call, out: Array, source: Array, indices: Array) -> Work:
    signed = as_signed(indices)
    return lambda: out.__setitem__(signed, source)


def as_signed(indices: Array) -> Array:
    return indices.view(np.int64) if indices.dtype == np.uint64 else indices


def random_bits(_: Call, out: Array) -> Work:
    words, raw = (out.nbytes + 7) // 8, np.random.default_rng(1).bit_generator.random_raw
    return lambda: store(out, raw(words).view(out.dtype)[: len(out)])


def random_uniform(_: Call, out: Array) -> Work:
    generator: Any = np.random.default_rng(1)
    return lambda: generator.random(None, out.dtype, out)


def random_normal(_: Call, out: Array) -> Work:
    generator: Any = np.random.default_rng(1)
    return lambda: generator.standard_normal(None, out.dtype, out)


def reduce(call: Call, out: Array, source: Array) -> Work:
    op = OPS[call.op]
    return lambda: op.reduce(source, 0, out.dtype, out, True)


def dot(_: Call, out: Array, a: Array, b: Array) -> Work:
    if out.dtype == a.dtype:
        return lambda: out.fill(np.dot(a, b))
    return lambda: out.fill(np.einsum("i,i", a, b, dtype=out.dtype))


def argmin(_: Call, out: Array, source: Array) -> Work:
    return lambda: out.fill(source.argmin())


def argmax(_: Call, out: Array, source: Array) -> Work:
    return lambda: out.fill(source.argmax())


def scan(call: Call, out: Array, source: Array) -> Work:
    op = OPS[call.op]
    if call.flags & EXCLUSIVE and len(out) > 1:
        is_float = out.dtype.kind == "f"
        low, high = (-np.inf, np.inf) if is_float else limits_of(out)
        out[0] = [0, 0, 1, high, low][call.op]
        out, source = out[1:], source[:-1]
    return lambda: op.accumulate(source, 0, out.dtype, out)


def limits_of(integers: Array) -> tuple[int, int]:
    limits = np.iinfo(integers.dtype)
    return limits.min, limits.max


def keep(out: Array, count: Array, source: Array, find: Callable[[], Array]) -> list[Work]:
    """Which of the two ways is quicker depends on the mask."""

    def by_places() -> None:
        places = find().nonzero()[0]
        np.take(source, places, out=out[: len(places)], mode="clip")
        count[0] = len(places)

    def by_mask() -> None:
        kept = source[find()]
        store(out, kept)
        count[0] = len(kept)

    return [by_places, by_mask]


def select(_: Call, out: Array, count: Array, source: Array, mask: Array) -> list[Work]:
    flags = mask.view(bool)
    return keep(out, count, source, lambda: flags)


def select_if(call: Call, out: Array, count: Array, source: Array, value: Array) -> list[Work]:
    comparison, mask = COMPARISONS[call.op], np.ones(len(source), bool)
    return keep(out, count, source, lambda: comparison(source, value, mask))


def run_starts(keys: Array) -> Callable[[], Array]:
    mask = np.ones(len(keys), bool)
    later, earlier, rest = keys[1:], keys[:-1], mask[1:]

    def find() -> Array:
        np.not_equal(later, earlier, rest)
        return mask

    return find


def unique(_: Call, out: Array, count: Array, source: Array) -> list[Work]:
    return keep(out, count, source, run_starts(source))


def reduce_by_key(call: Call, *arrays: Array) -> Work:
    out_keys, out_values, count, keys, values = arrays
    op, find = OPS[call.op], run_starts(keys)

    def work() -> None:
        starts = find().nonzero()[0]
        np.take(keys, starts, out=out_keys[: len(starts)], mode="clip")
        op.reduceat(values, starts, 0, out_values.dtype, out_values[: len(starts)])
        count[0] = len(starts)

    return work


def turned(keys: Array, out: Array = None) -> Array:
    """Keys that sort the other way round."""
    return np.negative(keys, out) if keys.dtype.kind == "f" else np.invert(keys, out)


def sort(call: Call, keys: Array) -> Work:
    # For bytes, the stable kind is a radix sort, and much the faster.
    kind = "stable" if keys.itemsize == 1 else None

    def descend() -> None:
        turned(keys, keys).sort(kind=kind)
        turned(keys, keys)

    return descend if call.flags & DESCENDING else lambda: keys.sort(kind=kind)


def order_of(call: Call, keys: Array) -> Array:
    return (turned(keys) if call.flags & DESCENDING else keys).argsort(kind="stable")


def sort_pairs(call: Call, keys: Array, values: Array) -> Work:
    def work() -> None:
        order = order_of(call, keys)
        keys[:] = keys.take(order)
        values[:] = values.take(order)

    return work


def argsort(call: Call, indices: Array, keys: Array) -> Work:
    return lambda: store(indices, order_of(call, keys))


def lower_bound(_: Call, indices: Array, ordered: Array, keys: Array) -> Work:
    return lambda: store(indices, ordered.searchsorted(keys))


MAKERS: list[Callable[..., Work | list[Work] | None]] = [
    *(fill, binary, axpy, axpby, convert, compare, iota, histogram, histogram_even),
    *(gather, gather_rows, scatter, random_bits, random_uniform, random_normal),
    *(reduce, dot, argmin, argmax, scan, select, select_if, unique, reduce_by_key),
    *(sort, sort_pairs, argsort, lower_bound),
]


def seconds_of(work: Work, calls: int) -> float:
    turns = range(calls)
    start = time.perf_counter()
    for _ in turns:
        work()
    return (time.perf_counter() - start) / calls


@lru_cache(maxsize=1)
def mapping_of(file: int) -> mmap.mmap:
    return mmap.mmap(file, 0)


def ways_of(made: Work | list[Work] | None) -> list[Work]:
    return made if isinstance(made, list) else [made] if made else []


@lru_cache(maxsize=1)
def prepare(request: str) -> list[tuple[Work, Work]]:
    """Each way to make the call, and the same on next to no elements."""
    file, fields, operands = json.loads(request)
    call = Call(**fields)
    if any(name not in TYPES for name, _, _ in operands):
        return []
    make = next(maker for maker in MAKERS if maker.__name__ == call.function)
    arrays = [np.frombuffer(mapping_of(file), TYPES[name], *place) for name, *place in operands]
    # With only one, NumPy skips a sort, and takes a slow road to work in place.
    length = 1 if call.columns else 2
    tiny = [np.zeros(min(length, len(array)), array.dtype) for array in arrays]
    whole, empty = make(call, *arrays), make(Call(**fields | {"columns": 1}), *tiny)
    return list(zip(ways_of(whole), ways_of(empty), strict=False))


def net_seconds(work: Work, empty: Work, calls: int) -> float:
    seconds = seconds_of(work, calls)
    overhead = min(seconds_of(empty, calls) for _ in range(3))
    for out, values in unstored.values():
        out[: len(values)] = values
    unstored.clear()
    return max(seconds - overhead, seconds * LEAST_PART)


def answer(calls: int, request: str) -> float:
    return min((net_seconds(*way, calls) for way in prepare(request)), default=-1)


def main() -> None:
    np.seterr(all="ignore")
    bundled = (Path(np.__file__).parent.parent / "numpy.libs").glob("*openblas*")
    print(np.__version__, next(bundled, ""), flush=True)
    for line in sys.stdin:
        calls, request = line.removeprefix("[").split(",", 1)
        print(answer(int(calls), "[" + request), flush=True)


if __name__ == "__main__":
    main()
