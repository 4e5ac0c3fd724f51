import io


def join(path, *paths):
    """The parts with `/` between them."""
    for part in paths:
        path = part if part.startswith("/") or not path else path.rstrip("/") + "/" + part
    return path


def split(path):
    """The folder and the last part."""
    head, slash, tail = path.rpartition("/")
    return head.rstrip("/") or head + slash, tail


def dirname(path):
    """All but the last part."""
    return split(path)[0]


def basename(path):
    """The last part."""
    return split(path)[1]


def splitext(path):
    """The path without its extension, and the extension."""
    if "." not in basename(path).lstrip("."):
        return path, ""
    stem, dot, extension = path.rpartition(".")
    return stem, dot + extension


def abspath(path):
    """The path itself: every path is taken from the program's folder."""
    return path


def getsize(filename):
    """The bytes of a file."""
    return len(io._read(filename))


def exists(path):
    """Whether there is such a file."""
    try:
        return getsize(path) >= 0
    except OSError:
        return False


isfile = exists
realpath = abspath
