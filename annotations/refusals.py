"""User errors that the API answers with a status of their own."""

from annotations.errors import UserError


class ConflictError(UserError):
    """The request was made against a state that has since changed."""


class TooLargeError(UserError):
    """The input is past a stated limit."""
