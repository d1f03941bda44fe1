"""Slips of the pen that a song's text shows, though the song runs."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from livebeat.language.parser import offset_of
from livebeat.language.vocabulary.words import WORDS

_TAKE_RHYTHMS = frozenset(("s", "sound", "n", "note", "chord", "struct", "mask", "arp"))
_GIVE_SOUND = frozenset(("s", "sound", "n", "note", "chord", "freq", "piano", "out"))  # `out` ends Hydra's chains
_MINI_NOTATION = re.compile(r"\S\s+\S|[*<\[~]")


def find_slips(tree: Any) -> Iterator[tuple[str, int]]:
    """Each one's message and offset."""
    for node in tree.iter_subtrees():
        if _called(node) in _TAKE_RHYTHMS:
            for argument in node.children[2:3]:
                if argument.data == "text" and _MINI_NOTATION.search(argument.children[0]):
                    message = "single quotes hold plain text: mini-notation goes in double quotes"
                    yield message, offset_of(argument) + 1
    declared = {str(node.children[0].children[0]) for node in tree.find_data("declarator")}
    declared |= {str(node.children[1]) for node in tree.find_data("function_declaration")}
    for before, statement in pairwise(tree.children):
        if before.data in ("label", "expression_statement") and statement.data == "expression_statement":
            chain = list(_chain(statement.children[0]))
            word = WORDS.get(chain[-1] or "")
            is_method = word and word.kind in ("method", "control") and chain[-1] not in declared
            if is_method and _GIVE_SOUND.isdisjoint(chain):
                yield f"to go on from the line above, this needs a dot in front: .{chain[-1]}", offset_of(statement)


def _called(node: Any) -> str | None:
    if node.data == "call" and node.children[0].data == "name":
        return str(node.children[0].children[0])
    return str(node.children[1]) if node.data == "method" else None


def _chain(node: Any) -> Iterator[str | None]:
    """The names that a chain calls, from its last to its first. None if it does not start with a call."""
    while node.data == "method":
        yield _called(node)
        node = node.children[0]
    yield _called(node)
