"""The families of the performance page, and how each fares beside its peer."""

import re
from dataclasses import dataclass
from statistics import geometric_mean, median

from rows import Row

COPY = "a copy"
# Ratios are printed with two decimals, so the least is below this.
LEAST_RATIO = 0.005


@dataclass(frozen=True)
class Family:
    title: str
    pattern: str  # which the start of a row's name matches
    cuda_peer: str
    cpu_peer: str = "NumPy"


FAMILIES = [
    Family("Fill, convert, compare", "convert:", "Thrust"),
    Family("Array arithmetic", "elementwise:", "Thrust"),
    Family("Sums and extremes", "reduce:", "CUB"),
    Family("Scans", "scan:", "CUB"),
    Family("Histograms", "histogram:", "CUB"),
    Family("Sorting", "sort:", "CUB", "NumPy, Highway"),
    Family("Selecting", "select:", "CUB"),
    Family("Gather and scatter", "indexing:", "Thrust"),
    Family("Random numbers", "random:", "cuRAND"),
    Family("Matrices", "matrix:", "cuBLAS", "OpenBLAS"),
    Family("Sparse matrices*", "Sparse products", "cuSPARSE", "SciPy"),
    Family("Fourier transforms", "fft:", "cuFFT", "NumPy, SciPy"),
    Family("Large Fourier batches*", "Fourier.* (cuFFT|Trivet CUDA|FFTW)$", "cuFFT", "FFTW"),
    Family("Tensor copies", "tensor:", COPY),
    Family("Tensor math", "(functions|broadcasting|complex_math):", COPY),
    Family("Along an axis", "statistics:|segments: scan", COPY),
    Family("Softmax", "softmax:", COPY),
    Family("Segments", "segments: (reduce|sort)", "CUB"),
    Family("Ranks and quantiles", "ranking:", "CUB"),
    Family("Scatter-reduce", "grouping:", "CUB"),
    Family("Filters and resizing", "image:", "NPP", "OpenCV"),
    Family("Medians and erosion", "morphology:", "NPP", "OpenCV"),
    Family("Warps and turns", "warp:", "NPP", "OpenCV"),
    Family("Colour", "colour:", "NPP", "OpenCV"),
]


@dataclass(frozen=True)
class Score:
    calls: int
    mean: float
    median: float
    worst: float


def belongs(row: Row, family: Family) -> bool:
    return re.match(family.pattern, row.name) is not None


def score(rows: list[Row], side: str, families: list[Family]) -> Score | None:
    ratios = [
        max(row.ratio, LEAST_RATIO)
        for row in rows
        if row.side == side and any(belongs(row, family) for family in families)
    ]
    if not ratios:
        return None
    return Score(len(ratios), geometric_mean(ratios), median(ratios), min(ratios))


def refuse_strays(rows: list[Row]) -> None:
    """A new family's calls must not drop out of the page unseen."""
    for row in rows:
        if row.is_drawn and not any(belongs(row, family) for family in FAMILIES):
            raise ValueError(f'no family in families.py has the call "{row.name}"')
