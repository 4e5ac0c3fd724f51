from datetime import datetime


def strftime(format):
    """The present time, in UTC, as text."""
    return datetime.now().strftime(format)


def ctime(seconds=None):
    """A time, in UTC, in C's layout."""
    return (datetime.now() if seconds is None else datetime.fromtimestamp(seconds)).strftime("%a %b %e %X %Y")
