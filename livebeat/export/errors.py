"""What an export raises."""

from livebeat.errors import UserError


class ExportError(UserError):
    """Its text is a message for the user."""
