"""The one error that users are meant to read."""


class SemtopicError(ValueError):
    """Says what happened, with which value, and what to do. Only the shell and CLI display it."""
