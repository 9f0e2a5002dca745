"""The one error that is shown to people without a traceback."""


class UserError(ValueError):
    """A mistake in what the user gave us. The message names the cause and the fix."""
