"""A process's share of the processor."""

import ctypes
import os
import sys
from contextlib import suppress

_HIGH_PRIORITY_CLASS, _BELOW_NORMAL_PRIORITY_CLASS = 0x80, 0x4000  # from winbase.h


def set_niceness(niceness: int) -> None:
    """Of this process: above 0 it gives way to others, and below 0 they give way to it."""
    if sys.platform != "win32":
        with suppress(OSError):  # few systems allow less than 0
            os.nice(niceness)
    elif niceness:
        this_process = ctypes.c_void_p(-1)
        priority_class = _HIGH_PRIORITY_CLASS if niceness < 0 else _BELOW_NORMAL_PRIORITY_CLASS
        ctypes.windll.kernel32.SetPriorityClass(this_process, priority_class)
