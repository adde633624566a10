"""Why the server says no, in the words and kinds that requests and jobs share."""

from annotations.errors import UserError

UNEXPECTED = "Something went wrong on the server. Try again; the server's log has the details."
DISK_FULL = "The server's disk is full. Free some space and try again."


class ConflictError(UserError):
    """The request was made against a state that has since changed."""


class TooLargeError(UserError):
    """The input is past a stated limit."""
