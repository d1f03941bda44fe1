"""Controls: named properties of a sound, such as `gain` or `note`."""

from collections.abc import Callable
from typing import Any

from livebeat.pattern.combine import combine_left
from livebeat.pattern.core import Pattern, cut_at_cycles, pure, reify
from livebeat.pattern.values import NULL, as_controls, paid_for


def namer(keys: tuple[str, ...]) -> Callable[[Any], dict[str, Any]]:
    """Gives a value its control's name. With several keys, the parts of `a:b:c` take one each."""
    key, several = keys[0], len(keys) > 1

    def name(value: Any) -> dict[str, Any]:
        kind = type(value)
        if kind is dict:
            if paid_for(value).get("value") is not None:
                return {other: item for other, item in value.items() if other != "value"} | name(value["value"])
        elif kind is list and several:
            return dict(zip(keys, value))  # noqa: B905
        return {} if value is None or value is NULL else {key: value}

    return name


def control(values: Any, name: Callable[[Any], dict[str, Any]]) -> Pattern:
    """The pattern of `values`, each named."""
    pattern = reify(values)
    if pattern.constant:
        return pure(name(pattern.constant[0]), pattern.constant[1]).with_steps(pattern.steps)
    return pattern.map(name)


def set_control(pattern: Pattern, values: Any, name: Callable[[Any], dict[str, Any]]) -> Pattern:
    """Sets a control on each event. With no values, the pattern's own become the control."""
    if values is None:
        return pattern.map(name)
    if type(values) is not Pattern:
        return pattern.edit(name(values), detail=cut_at_cycles)
    if values.constant:
        return pattern.edit(name(values.constant[0]), values.constant[1], detail=cut_at_cycles)
    return combine_left(pattern, values.map(name), _overlay)


def _overlay(value: Any, controls: dict[str, Any]) -> dict[str, Any]:
    return (value if type(value) is dict else as_controls(value)) | controls
