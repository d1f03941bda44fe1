"""The words of the language, each declared once."""
