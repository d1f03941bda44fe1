"""The cues that notes point at, in a play that has no end."""

from livebeat.schedule.cue import Cue

_MOST = 4096  # far more notes than a screen shows


class NoteCues(list[Cue]):
    """The oldest give way to the newest."""

    _count = 0

    def keep(self, cue: Cue) -> int:
        """Returns its index."""
        index = self._count % _MOST
        self[index : index + 1] = [cue]
        self._count += 1
        return index
