"""Files that appear whole or not at all."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from livebeat.export.errors import ExportError
from livebeat.language.errors import printable


@contextmanager
def staged(path: Path) -> Iterator[Path]:
    """A place to write `path`. If all goes well, it and every file written beside it move to the folder of `path`."""
    try:
        with tempfile.TemporaryDirectory(prefix=".livebeat-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            yield draft
            # The file that was asked for comes last, so it never names a companion that is not there.
            for file in sorted(Path(folder).iterdir(), key=lambda file: file == draft):
                file.replace(path.with_name(file.name))
    except OSError as error:
        raise ExportError(printable(f"cannot write {path}: {error.strerror or error}")) from error
