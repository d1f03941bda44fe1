"""Files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """A name to write to, which takes the place of `path` if all goes well. Its OSErrors name `path`."""
    # Not from tempfile: on Windows, that tries some two billion names in a folder that may not be written to.
    draft = path.with_name(f".livebeat-{os.urandom(6).hex()}.part")
    try:
        yield draft
        draft.replace(path)
    except OSError as error:
        if str(error.filename or draft).startswith(str(draft)):
            raise OSError(error.errno, error.strerror or str(error), str(path)) from None
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
