"""What can go wrong in storage. After any of these, nothing was written."""


class Conflict(Exception):
    """Someone else wrote first. Load again and retry."""


class Repeated(Exception):
    """This very request has been carried out already."""


class Unavailable(Exception):
    """The database is locked, full or out of reach."""


class TooNew(Exception):
    """A newer release wrote this database."""


class NotCopied(Exception):
    """A database cannot be copied as things stand."""
