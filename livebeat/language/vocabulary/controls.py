"""Declares the controls, from the table in assets/language/controls.txt."""

from collections.abc import Iterator
from itertools import product

from livebeat.language.vocabulary.registry import Topic
from livebeat.pattern.tonal.tables import read_table

NUMBERED_TOPIC = "Numbered FM operators"

_OPERATORS = range(1, 9)
# What the placeholders of a row that stands for a family are filled with, member by member.
_FAMILIES = {
    "{f}": [{"f": "lp", "filter": "low-pass"}, {"f": "hp", "filter": "high-pass"}, {"f": "bp", "filter": "band-pass"}],
    "{w}": [{"w": "wt"}, {"w": "warp"}],
}


def _operator_rows(topic: str, row: list[str]) -> Iterator[tuple[str, list[str]]]:
    """The first operator goes by the bare names, and by those with a 1."""
    names, *rest = (cell.format(op="", operator="") for cell in row)
    # In Strudel `fmh1` sets the first operator's amount, not its ratio.
    aliases = {"fmh": "", "fm fmi": "fm1 fmi1 fmh1"}.get(names, row[0].format(op=1))
    yield topic, [f"{names} {aliases}", *rest]
    for number in _OPERATORS[1:]:
        yield NUMBERED_TOPIC, [cell.format(op=number, operator=f" operator {number}") for cell in row]


def _matrix_rows() -> Iterator[tuple[str, list[str]]]:
    for source, target in product((0, *_OPERATORS), repeat=2):
        pair = f"{source}{target}"
        description = f"How strongly FM operator {source} bends operator {target}; operator 0 is the sound itself."
        yield NUMBERED_TOPIC, [f"fmi{pair} fm{pair}", "", description, f'note("d3").fm(2).fmi{pair}(1.5)']


def _rows() -> Iterator[tuple[str, list[str]]]:
    for topic, row in read_table("controls"):
        family = next((members for mark, members in _FAMILIES.items() if mark in row[0]), None)
        if family:
            yield from ((topic, [cell.format(**member) for cell in row]) for member in family)
        elif "{op}" in row[0]:
            yield from _operator_rows(topic, row)
        else:
            yield topic, row
    yield from _matrix_rows()


for _topic, (_names, _keys, _description, _example) in _rows():
    Topic(_topic).control(_names, _description, _example, _keys)
