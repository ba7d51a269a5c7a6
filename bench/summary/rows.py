"""Reads what `make bench` prints: its tables, and the rows of a sweep that had --verbose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

SWEEP_HEADING = re.compile(r"Sweep on .* beside (.*), seed ")
SIDE_OF_PEER = {"NVIDIA": "cuda", "our CUDA": "opencl", "NumPy": "cpu"}
DRAWN_ROW = re.compile(r" *([\d.]+) +[\d.]+ us +[\d.]+ us .{8} (\w+) +\d+ +\d+  (.*)")
TABLE_HEADING = re.compile(r"([^|:]+): .*, \d+ units\)$")


@dataclass(frozen=True)
class Row:
    side: str  # cuda, opencl or cpu
    name: str  # "FAMILY: CALL" if it was drawn, and else "TITLE: CALL beside PEER"
    ratio: float
    is_drawn: bool
    figure: str = ""  # Trivet's own, with its unit


def side_of_table(title: str) -> str:
    if "OpenCL" in title:
        return "opencl"
    return "cuda" if "CUDA" in title or "no toolkit" in title else "cpu"


def table_row(title: str, line: str) -> Iterator[Row]:
    cells = [cell.strip() for cell in line.strip("|").split("|")]
    # The heading and a row of means have no figure.
    if len(cells) == 6 and cells[1][:1].isdigit():
        call, ours, peer, _, unit, ratio = cells
        number = float(ours)
        figure = f"{number:,.0f} {unit}" if number >= 100 else f"{number:.1f} {unit}"
        name = f"{title}: {call} beside {peer}"
        yield Row(side_of_table(title), name, float(ratio), False, figure)


def read_rows(log: str) -> Iterator[Row]:
    side = title = ""
    for line in log.splitlines():
        if "DISAGREES" in line:
            raise ValueError(f"a result differed from its peer's: {line.strip()}")
        if heading := SWEEP_HEADING.match(line):
            side, title = SIDE_OF_PEER[heading[1]], ""
        elif heading := TABLE_HEADING.match(line):
            side, title = "", heading[1]
        elif line.startswith("How many times"):
            # The sweep's summary follows, which repeats its worst rows.
            side = ""
        elif side and (row := DRAWN_ROW.match(line)):
            yield Row(side, f"{row[2]}: {row[3]}", float(row[1]), True)
        elif title and line.startswith("|"):
            yield from table_row(title, line)
