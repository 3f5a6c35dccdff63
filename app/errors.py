"""Errors for whoever runs Monte. Those for players are in `app.engine.errors`."""


class UsageError(Exception):
    """A command's argument or a setting can't be used. The message says why, in English."""
