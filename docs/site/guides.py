"""Copies the guides into the site. The README is its first page, and orders the others."""

import re
import shutil
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]


def toctree(caption: str, entries: list[str]) -> str:
    return f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n" + "\n".join(entries) + "\n```\n"


def contents(readme: str) -> str:
    """Makes the side bar from the table under "Manual", which has a row for each part."""
    trees = []
    for row in readme.split("\n## Manual\n")[1].splitlines():
        links = re.findall(r"\[([^]]+)\]\((docs/[^)]+)\.md\)", row)
        if row.startswith("|") and links:
            names = [(text[0].upper() + text[1:], page) for text, page in links]
            entries = [f"{name.replace('`', '')} <{page}>" for name, page in names]
            trees.append(toctree(row.split("|")[1].strip(), entries))
    return "".join(trees) + toctree("Reference", ["reference/index", "genindex"])


def copy_guides(app: Any, _config: Any) -> None:
    source = Path(app.srcdir)
    (source / "docs").mkdir()
    for file in (ROOT / "docs").iterdir():
        if file.is_file():
            shutil.copyfile(file, source / "docs" / file.name)
    shutil.copyfile(ROOT / "LICENSE", source / "LICENSE")
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    (source / "index.md").write_text(readme + contents(readme), encoding="utf-8")


def setup(app: Any) -> None:
    app.connect("config-inited", copy_guides)
