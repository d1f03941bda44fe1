"""Reads the language's tables in assets/language."""

from collections.abc import Iterator

from livebeat.folders import ASSETS


def read_table(name: str) -> Iterator[tuple[str, list[str]]]:
    """Each row's cells, with the heading (a line that starts with `=`) that it stands under."""
    heading = ""
    for line in (ASSETS / "language" / f"{name}.txt").read_text("utf-8").splitlines():
        if line.startswith("= "):
            heading = line[2:]
        elif line and not line.startswith("# ") and line != "#":
            yield heading, [cell.strip() for cell in line.split("|")]
