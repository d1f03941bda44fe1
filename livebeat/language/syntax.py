"""Where a song's comments are, and which colour each character gets. Any text will do, also one that is half typed."""

import re

_CODE = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))
    |(?P<string>"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`(?:\\.|[^`\\])*`?)
    |(?P<label>^[\w$]+(?=[ ]*:))
    |(?P<keyword>\b(?:const|let|var|function|class|return|await|if|else|for|while|true|false|null)\b)
    |(?P<number>(?:\d+\.?\d*|\.\d+))
    |(?P<function>[\w$]+(?=\())
    |(?P<plain>[\w$]+)
    |(?P<operator>[-+*/%=<>!&|?]+)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# Strings are matched too, so that a "//" inside one starts no comment. One left open runs to its limit.
_COMMENT = re.compile(
    r"""//(.*)|/\*([\s\S]*?)(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|`(?:[^`\\]|\\.)*+`?"""
)
_MINI = re.compile(r"""(?P<number>(?<![\w#])-?(?:\d+\.?\d*|\.\d+))|(?P<string>\w[\w#^.]*)|(?P<punctuation>["'`])""")


def comment_spans(text: str) -> list[tuple[int, int]]:
    """Where the text of each comment starts and ends, without its slashes and stars."""
    return [found.span(found.lastindex) for found in _COMMENT.finditer(text) if found.lastindex]


def classify(text: str) -> list[str]:
    """For each character, a name in the theme's `[syntax]` table."""
    kinds = ["punctuation"] * len(text)

    def mark(token: re.Match[str], kind: str | None) -> None:
        kinds[token.start() : token.end()] = [kind or "plain"] * len(token[0])

    for token in _CODE.finditer(text):
        if token.lastgroup == "string":
            mark(token, "operator")
            for step in _MINI.finditer(text, *token.span()):
                mark(step, step.lastgroup)
        else:
            mark(token, token.lastgroup)
    return kinds
