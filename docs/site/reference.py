"""Runs Doxygen on the public headers, and writes a page for each header and each function."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

SITE = Path(__file__).resolve().parent
HEADERS = SITE.parents[1] / "include" / "trivet"
IS_SITE = os.environ["TRIVET_BUILDER"] == "html"
OPT_IN = ("cuda.h", "opencl.h")


@dataclass
class Entry:
    """Something that a header declares. Its kind is Doxygen's word for it."""

    kind: str
    name: str
    summary: str
    is_callable: bool = False

    def directive(self) -> str:
        members = "   :members:\n   :undoc-members:\n" if self.kind == "struct" else ""
        return f".. doxygen{self.kind}:: {self.name}\n{members}"


@dataclass
class Header:
    name: str
    summary: str
    entries: list[Entry]

    @property
    def page(self) -> str:
        return "trivet-" + self.name.removesuffix(".h")

    @property
    def include(self) -> str:
        path = f"trivet/{self.name}" if self.name in OPT_IN else "trivet.h"
        return f".. code-block:: c\n\n   #include <{path}>\n"


def text_of(element: ElementTree.Element, child: str) -> str:
    return " ".join("".join(next(element.iterfind(child)).itertext()).split())


def line_of(element: ElementTree.Element) -> int:
    return int(next(element.iterfind("location")).attrib["line"])


def read_header(path: Path) -> Header:
    compound = ElementTree.parse(path).getroot()[0]
    by_line = {}
    for inner in compound.iterfind("innerclass"):
        struct = ElementTree.parse(path.with_name(inner.attrib["refid"] + ".xml")).getroot()[0]
        by_line[line_of(struct)] = Entry("struct", text_of(struct, "compoundname"), "")
    for member in compound.iter("memberdef"):
        kind, summary = member.attrib["kind"], text_of(member, "briefdescription")
        # A macro with no comment serves only the headers themselves.
        if kind != "define" or summary:
            is_callable = kind == "function" or (kind == "define" and bool(member.findall("param")))
            by_line[line_of(member)] = Entry(kind, text_of(member, "name"), summary, is_callable)
    entries = [by_line[line] for line in sorted(by_line)]
    return Header(text_of(compound, "compoundname"), text_of(compound, "briefdescription"), entries)


def heading(text: str, line: str = "-") -> str:
    return f"{text}\n{line * len(text)}\n"


def table_of(rows: list[tuple[str, str]]) -> str:
    """Each row is a page and its summary."""
    items = "".join(f":doc:`{page}`\n   {summary}\n" for page, summary in rows)
    pages = "".join(f"   {page}\n" for page, _ in rows)
    # A manual page would hold the whole of each page in its tree.
    return f"{items}\n.. toctree::\n   :hidden:\n\n{pages}" if IS_SITE else items


def function_page(header: Header, function: Entry) -> list[str]:
    return [
        heading("Synopsis"),
        header.include,
        heading("Description"),
        function.directive(),
        heading("See also"),
        f":doc:`{header.page}(3) <{header.page}>` has the types, flags and rules of this function's header.\n",
    ]


def header_page(header: Header) -> list[str]:
    functions = [(entry.name, entry.summary) for entry in header.entries if entry.is_callable]
    types = [entry.directive() for entry in header.entries if not entry.is_callable]
    return [
        heading("Synopsis"),
        header.include,
        heading("Description"),
        f".. doxygenfile:: {header.name}\n   :sections: briefdescription detaileddescription\n",
        heading("Functions"),
        table_of(functions),
        *([heading("Types and constants"), *types] if types else []),
    ]


def write_reference(app: Any, config: Any) -> None:
    folder = Path(app.srcdir) / "reference"
    xml = Path(app.srcdir) / "xml"
    folder.mkdir()
    places = {"TRIVET_HEADERS": str(HEADERS), "TRIVET_XML": str(xml)}
    doxygen = [os.environ["DOXYGEN"], str(SITE / "Doxyfile")]
    subprocess.run(doxygen, env={**os.environ, **places}, check=True)
    config.breathe_projects = {config.project: str(xml)}
    config.man_pages = []

    def write(page: str, summary: str, parts: list[str]) -> None:
        text = "\n".join([":orphan:\n", heading(page, "="), *parts])
        (folder / f"{page}.rst").write_text(text, encoding="utf-8")
        config.man_pages.append((f"reference/{page}", page, summary, [], 3))

    headers = [read_header(path) for path in sorted(xml.glob("*_8h.xml"))]
    for header in headers:
        write(header.page, header.summary, header_page(header))
        for entry in header.entries:
            if entry.is_callable:
                write(entry.name, entry.summary, function_page(header, entry))
    contents = table_of([(header.page, header.summary) for header in headers])
    (folder / "index.rst").write_text(f"{heading('Functions', '=')}\n{contents}", encoding="utf-8")


def setup(app: Any) -> None:
    app.connect("config-inited", write_reference)
