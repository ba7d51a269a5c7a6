"""The tables of the performance page, in Markdown."""

import re

from families import COPY, FAMILIES, Family, Score, score
from rows import Row

# Each table's rows, by the patterns that their names start with.
CHOSEN = {
    "large": [
        "Reductions.*: sum f32 beside CUB",
        "Scans.*: scan u32 beside CUB",
        "Histograms.* random bytes beside CUB",
        r"Sorts.*: sort u32( pairs)?, 2\^28 beside CUB",
        "Matrices.*: GEMM (f32|f64|cf32|i8) 4096 x 4096 x 4096 beside cuBLAS",
        "Matrices.*: GEMM i8 4096 x 4096 x 4096, b' beside cuBLAS",
        "Matrices.*: GEMV f32 16384 x 16384 beside cuBLAS",
        "Fourier.*: (cf32 (1024|1048576)|f32 1080 x 1920) beside cuFFT",
    ],
    "kernels": [
        "Users' kernels through CUDA: .* beside CUDA, (exact|usual)",
        "Users' kernels built with no toolkit",
        "Users' kernels on the CPU: .* beside OpenMP",
    ],
    "copies": [
        "Copies, on CUDA: (to the GPU|back), (1 MiB, 16 threads|64 MiB, |32 MiB, pinned)",
        "Overheads, on CUDA: (allocate, fill, free (1|16384) KiB|1,000 times a scalar|sum of)",
        "Users' kernels through CUDA: launch",
    ],
}


def table(heading: list[str], text_columns: set[int], lines: list[list[str]]) -> str:
    rule = ["---" if column in text_columns else "--:" for column in range(len(heading))]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in [heading, rule, *lines])


def cells_of(found: Score | None) -> list[str]:
    return [f"{found.mean:.2f}", f"{found.worst:.2f}"] if found else ["", ""]


def family_line(rows: list[Row], family: Family) -> list[str]:
    cuda, opencl, cpu = (
        cells_of(score(rows, side, [family])) for side in ("cuda", "opencl", "cpu")
    )
    title = family.title.replace("*", r"\*")
    return [title, family.cuda_peer, *cuda, *opencl, family.cpu_peer, *cpu]


def family_table(rows: list[Row]) -> str:
    heading = ["family", "CUDA's peer", "mean", "worst", "OpenCL's mean", "worst"]
    lines = [family_line(rows, family) for family in FAMILIES]
    return table([*heading, "the CPU's peer", "mean", "worst"], {0, 1, 6}, lines)


def total_table(rows: list[Row]) -> str:
    drawn = [row for row in rows if row.is_drawn]
    lines = []
    for title, side, families in [
        ("CUDA, beside NVIDIA's libraries", "cuda", [f for f in FAMILIES if f.cuda_peer != COPY]),
        (
            "CUDA, beside a copy of as many bytes",
            "cuda",
            [f for f in FAMILIES if f.cuda_peer == COPY],
        ),
        ("OpenCL, beside our CUDA on the same card", "opencl", FAMILIES),
        ("One CPU thread, beside the fastest peer", "cpu", FAMILIES),
    ]:
        if found := score(drawn, side, families):
            mean, worst = cells_of(found)
            lines.append([title, f"{found.calls:,}", mean, f"{found.median:.2f}", worst])
    return table(["back end", "drawn calls", "geometric mean", "median", "worst"], {0}, lines)


def chosen_table(rows: list[Row], patterns: list[str]) -> str:
    lines = []
    for pattern in patterns:
        for row in rows:
            if re.match(pattern, row.name):
                call, _, peer = row.name.partition(": ")[2].rpartition(" beside ")
                # The benchmark names a transform by its type and lengths alone.
                call = f"FFT {call}" if row.name.startswith("Fourier") else call
                lines.append([call, row.figure, peer, f"{row.ratio:.2f}"])
    return table(["call", "Trivet", "peer", "ratio"], {0, 2}, lines)


def all_tables(rows: list[Row]) -> dict[str, str]:
    chosen = {name: chosen_table(rows, patterns) for name, patterns in CHOSEN.items()}
    return {"totals": total_table(rows), "families": family_table(rows), **chosen}
