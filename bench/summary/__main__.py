"""Sums up the output of `make bench` in the tables and the chart of the performance page."""

import argparse
import re
from pathlib import Path

from families import refuse_strays
from rows import Row, read_rows
from tables import all_tables


def with_tables(page: str, tables: dict[str, str]) -> str:
    """Replaces the table that follows each comment such as <!-- totals -->."""
    for name, table in tables.items():
        place = re.search(rf"^<!-- {name} -->\n\n((?:\|.*\n)*)", page, re.MULTILINE)
        if not place:
            raise ValueError(f"the page has no line <!-- {name} --> with an empty one after it")
        page = page[: place.start(1)] + table + page[place.end(1) :]
    return page


def read_logs(logs: list[Path]) -> list[Row]:
    rows = []
    for log in logs:
        found = list(read_rows(log.read_text(encoding="utf-8", errors="replace")))
        if not found:
            raise ValueError(f"{log} has no rows of make bench; a sweep needs --verbose")
        rows += found
    refuse_strays(rows)
    return rows


def summarise(logs: list[Path], page: Path | None, chart: Path | None) -> None:
    rows = read_logs(logs)
    tables = all_tables(rows)
    if page:
        page.write_text(with_tables(page.read_text(encoding="utf-8"), tables), encoding="utf-8")
    else:
        print(*tables.values(), sep="\n", end="")
    if chart:
        # Only a chart needs Matplotlib.
        from chart import draw_chart

        draw_chart(rows, chart)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 bench/summary", description=__doc__)
    parser.add_argument("logs", nargs="+", type=Path, metavar="LOG")
    parser.add_argument("--page", type=Path, help="update this page's tables, and print none")
    parser.add_argument("--chart", type=Path, help="draw this SVG file, with Matplotlib")
    options = parser.parse_args()
    try:
        summarise(options.logs, options.page, options.chart)
    except (ImportError, OSError, ValueError) as error:
        parser.exit(1, f"bench/summary: {error}\n")


main()
