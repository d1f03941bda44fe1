"""What an export raises."""


class ExportError(Exception):
    """Its text is a message for the user."""
