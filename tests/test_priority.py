import ctypes
import sys
from unittest.mock import Mock

import pytest

from livebeat.priority import set_niceness


@pytest.mark.parametrize(("niceness", "classes"), [(-10, [0x80]), (0, []), (5, [0x4000])])
def test_windows_gets_a_priority_class(monkeypatch, niceness, classes):
    windows = Mock()
    with monkeypatch.context() as patch:
        patch.setattr(ctypes, "windll", windows, raising=False)
        patch.setattr(sys, "platform", "win32")
        set_niceness(niceness)
    assert [call.args[1] for call in windows.kernel32.SetPriorityClass.call_args_list] == classes
