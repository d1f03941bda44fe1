"""From a song's text to its events."""
