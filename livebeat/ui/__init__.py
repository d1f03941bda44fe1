"""The window: its loop, its drawing kit and its scenes."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
