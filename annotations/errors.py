class UserError(Exception):
    """A fault that the user can mend. The message is one line naming the file and the cause."""
