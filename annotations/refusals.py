"""Why the server says no, in the words and kinds that requests and jobs share."""

from annotations.errors import UserError

UNEXPECTED = "Something went wrong on the server. Try again; the server's log has the details."
DISK_FULL = "The server's disk is full. Free some space and try again."
DATABASE_AWAY = "The server can't reach its database. Try again in a moment."


class ConflictError(UserError):
    """The request was made against a state that has since changed."""


class TooLargeError(UserError):
    """The input is past a stated limit."""


class ForbiddenError(UserError):
    """The user is in the project, but their role doesn't reach this."""


class LockedError(UserError):
    """The timeline is approved, handed in or someone else's."""


class TooManyAttemptsError(UserError):
    def __init__(self, seconds: int) -> None:
        super().__init__(f"Too many wrong passwords. Try again in {-(-seconds // 60)} min.")
        self.seconds = seconds
