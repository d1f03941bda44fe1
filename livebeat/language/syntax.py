"""Which colour of the theme each character of a song gets. Any text will do, also one that is half typed."""

import re

_CODE = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))
    |(?P<string>"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`(?:\\.|[^`\\])*`?)
    |(?P<label>^[\w$]+(?=[ ]*:))
    |(?P<keyword>\b(?:const|let|var|function|return|await|if|else|for|while|true|false|null)\b)
    |(?P<number>(?:\d+\.?\d*|\.\d+))
    |(?P<function>[\w$]+(?=\())
    |(?P<plain>[\w$]+)
    |(?P<operator>[-+*/%=<>!&|?]+)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_MINI = re.compile(r"""(?P<number>(?<![\w#])-?(?:\d+\.?\d*|\.\d+))|(?P<string>\w[\w#^.]*)|(?P<punctuation>["'`])""")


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
