"""What the tonal words remember for as long as one song lasts."""

from dataclasses import dataclass, field

from livebeat.pattern.errors import context
from livebeat.pattern.tonal.dictionaries import Dictionaries
from livebeat.pattern.tonal.scales import Scale


@dataclass
class Memory:
    dictionaries: Dictionaries = field(default_factory=Dictionaries)
    # `scaleTranspose` has to know which scale a note came from, yet an event's value must be the plain name.
    # So each scale has string objects of its own, kept alive here and recognised by identity.
    _notes: dict[tuple[str, int], str] = field(default_factory=dict)
    _scales_by_note_id: dict[int, Scale] = field(default_factory=dict)

    def note_of(self, scale: Scale, name: str) -> str:
        """`name`, as a string that `scale_of` recognises."""
        note = self._notes.get((name, id(scale)))
        if note is None:
            note = self._notes[name, id(scale)] = name.encode().decode()
            self._scales_by_note_id[id(note)] = scale
        return note

    def scale_of(self, note: object) -> Scale | None:
        return self._scales_by_note_id.get(id(note))


def song_memory() -> Memory:
    """The memory of the song that is being evaluated or queried."""
    if "tonal" not in context.memory:
        context.memory["tonal"] = Memory()
    memory: Memory = context.memory["tonal"]
    return memory
