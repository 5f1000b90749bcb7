"""The one kind of error that is shown to users without a traceback."""


class UserError(ValueError):
    """A mistake in the input or the settings. The message names the cause and the fix."""
