"""What is printed on each key of the keyboard, in its layout, and on each button of a gamepad."""

import pygame

_SCANCODES = 512
# A printable key's code is its character's. These reach from Latin through Greek, Cyrillic and Arabic to Georgian.
_KEY_CODES = (*range(1, 0x1100), *(code for name, code in vars(pygame.constants).items() if name.startswith("K_")))
_SHORT_NAMES = {"Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "Return": "Enter", "Escape": "Esc"}


def button_name(button: str) -> str:
    return _SHORT_NAMES.get(button.title(), button.upper())


def read_layout() -> dict[int, str]:
    """Names by scancode. Call it on the window's thread."""
    # A ScancodeWrapper, indexed by a key code, gives the item at that key's scancode in the present layout.
    scancodes = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
    names: dict[int, str] = {}
    for code in _KEY_CODES:
        if (scancode := scancodes[code]) and (name := pygame.key.name(code, use_compat=False)):
            capital = name.upper() if len(name.upper()) == 1 else name
            names[scancode] = _SHORT_NAMES.get(name, capital.replace("Keypad", "Num"))
    return names
