"""Draws each family's geometric mean, with a line back to its worst call."""

from pathlib import Path
from typing import Any

import matplotlib
from families import FAMILIES, Family, score
from matplotlib.figure import Figure
from rows import Row

PANELS = {
    "cuda": ("CUDA, beside NVIDIA's", "#2f7d32"),
    "opencl": ("OpenCL, beside our CUDA", "#b4531a"),
    "cpu": ("One CPU thread", "#1f5fa8"),
}
TICKS = {1 / 16: "1/16", 1 / 4: "1/4", 1: "1", 4: "4", 16: "16"}
# Text stays text, and the same rows give the same file.
STYLE = {"svg.fonttype": "none", "svg.hashsalt": "trivet", "font.size": 10}


def peer_of(family: Family, side: str) -> str:
    return {"cuda": family.cuda_peer, "cpu": family.cpu_peer}.get(side, "")


def draw_panel(axes: Any, rows: list[Row], side: str) -> None:
    title, colour = PANELS[side]
    for line, family in enumerate(FAMILIES):
        if line % 2 == 0:
            axes.axhspan(line - 0.5, line + 0.5, color="#f2f2f2", linewidth=0)
        if found := score(rows, side, [family]):
            axes.plot([found.worst, found.mean], [line, line], "-|", color=colour, linewidth=1)
            axes.plot(found.mean, line, "o", color=colour)
            peer = peer_of(family, side)
            axes.text(180, line, peer, ha="right", va="center", size=8, color="#555555")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(title=title, xscale="log", xlim=(1 / 40, 200))
    axes.set_xticks(list(TICKS), TICKS.values())
    axes.minorticks_off()
    axes.tick_params(left=False)
    axes.spines[["left", "right", "top"]].set_visible(False)


def draw_chart(rows: list[Row], file: Path) -> None:
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(10, 7), layout="constrained")
        panels = figure.subplots(1, len(PANELS), sharey=True)
        for axes, side in zip(panels, PANELS, strict=True):
            draw_panel(axes, rows, side)
        panels[0].set_yticks(range(len(FAMILIES)), [family.title for family in FAMILIES])
        panels[0].set_ylim(len(FAMILIES) - 0.5, -0.5)
        figure.supxlabel(
            "How many times as fast Trivet is. A dot is the geometric mean, "
            "and its line ends at the worst call.",
            size=10,
        )
        figure.savefig(file, metadata={"Date": None, "Creator": None})
