"""What can be wrong with the database. Each message is one line for whoever runs the server."""


class StoreError(Exception):
    """The database can't be used as asked, and trying again won't help."""


class Unavailable(StoreError):
    """It is locked, full or out of reach. Nothing was changed, and it may come back."""
