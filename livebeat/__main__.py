"""Starts the command. Each song worker imports this module again, so it imports nothing heavy itself."""

import sys

_INTERRUPTED = 130  # the status that shells give to Ctrl+C


def main() -> None:
    try:
        from livebeat import cli

        cli.main()
    except (KeyboardInterrupt, RuntimeError, ImportError) as error:
        if not isinstance(error.__cause__ or error, KeyboardInterrupt):  # during an import, Python may wrap it
            raise
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    main()
