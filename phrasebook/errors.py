class UserError(Exception):
    """A problem that the user can mend. The message is one line that says how."""
