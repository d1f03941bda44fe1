"""Lets `python -m livebeat` stand for the command."""

from livebeat.cli import main

if __name__ == "__main__":
    main()
