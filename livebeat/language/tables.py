"""Lark parsers for the grammars, their LALR tables cached on disk."""

from contextlib import suppress
from typing import Any

from lark import Lark

from livebeat import folders


def load_parser(grammar: str, **options: Any) -> Lark:
    """Lark builds the table anew when the grammar has changed, or when the cache is damaged or cannot be written."""
    folder = folders.cache()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    text = (folders.GRAMMAR / f"{grammar}.lark").read_text("utf-8")
    return Lark(text, parser="lalr", lexer="basic", cache=str(folder / f"{grammar}.lalr"), **options)
