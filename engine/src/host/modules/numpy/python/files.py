import numpy as np


def _read(file):
    if hasattr(file, "read"):
        return file.read()
    if isinstance(file, str) or not np.iterable(file):
        return np._read_file(str(file))
    return "\n".join(line.rstrip("\n") for line in file)


def _put_back(file, count):
    """Leaves an open file before the last bytes that were read, for the next call."""
    if count and hasattr(file, "seek"):
        file.seek(file.tell() - count)


def _write(file, data, suffix=""):
    if not hasattr(file, "write"):
        return np._write_file(str(file).removesuffix(suffix) + suffix, data)
    try:
        file.write(data)
    except TypeError:
        if not isinstance(data, str):
            raise
        file.write(data.encode())


class _Archive(dict):
    """The arrays of a .npz file, by name."""

    @property
    def files(self):
        return list(self)

    def close(self):
        pass

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        pass


def load(file, mmap_mode=None, allow_pickle=False):
    """The array in a .npy file, or the arrays in a .npz file. Pickles are always refused."""
    if mmap_mode not in (None, "r", "c"):
        raise np._unsupported("writing to a file through an array", "load it, change it, and `np.save` it")
    data = _read(file)
    contents = np._decode(data)
    if isinstance(contents, dict):
        return _Archive(contents)
    header = 10 if data[6] == 1 else 12
    _put_back(file, len(data) - header - int.from_bytes(data[8:header], "little") - contents.nbytes)
    return contents


def save(file, arr, allow_pickle=False):
    """Writes a .npy file."""
    _write(file, np._encode(arr), ".npy")


def _save_archive(file, args, named, compress):
    named = named | {f"arr_{number}": array for number, array in enumerate(args)}
    _write(file, np._encode_archive(named.keys(), named.values(), compress), ".npz")


def savez(file, *args, allow_pickle=False, **kwds):
    """Writes several arrays to a .npz file."""
    _save_archive(file, args, kwds, False)


def savez_compressed(file, *args, allow_pickle=False, **kwds):
    """Writes several arrays to a compressed .npz file."""
    _save_archive(file, args, kwds, True)


def _table(file, dtype, delimiter, comments, skip, usecols, max_rows, filler):
    comments = [comments] if isinstance(comments, str) else comments or []
    columns = None if usecols is None else np.ravel(usecols).tolist()
    start = file.tell() if max_rows is not None and hasattr(file, "seek") else None
    table = np._read_table(_read(file), dtype, delimiter, comments, skip, columns, max_rows, filler)
    if start is not None:
        file.seek(start)
        _pass_over(file, skip + len(table), skip, tuple(comments))
    return table


def _pass_over(file, count, skip, comments):
    """Reads `count` lines. After the first `skip`, blank lines and comments do not count."""
    done = 0
    while done < count and (line := file.readline()):
        text = (line if isinstance(line, str) else line.decode("latin-1")).strip()
        done += done < skip or text != "" and not text.startswith(comments)


def _shaped(table, ndmin, unpack):
    table = table if ndmin == 2 else np.array(table.squeeze(), copy=None, ndmin=ndmin)
    return table.T if unpack else table


def loadtxt(
    fname,
    dtype=float,
    comments="#",
    delimiter=None,
    *,
    skiprows=0,
    usecols=None,
    unpack=False,
    ndmin=0,
    encoding=None,
    max_rows=None,
):
    """A table of numbers from a text file. The encoding is read from the file's first bytes."""
    table = _table(fname, np.dtype(dtype), delimiter, comments, skiprows, usecols, max_rows, None)
    return _shaped(table, ndmin, unpack)


def genfromtxt(
    fname,
    dtype=float,
    comments="#",
    delimiter=None,
    skip_header=0,
    *,
    filling_values=None,
    usecols=None,
    names=None,
    unpack=False,
    ndmin=0,
    encoding=None,
    max_rows=None,
):
    """Like `loadtxt`, but a cell with no number gives NaN, or -1 for integers."""
    if names:
        raise np._unsupported("`names=`", "pass `skip_header=1, unpack=True` to get one array for each column")
    if filling_values is None:
        filling_values = {"b": 0, "i": -1, "u": -1}.get(np.dtype(dtype).kind, np.nan)
    table = _table(fname, dtype, delimiter, comments, skip_header, usecols, max_rows, filling_values)
    return _shaped(table, ndmin, unpack)


def savetxt(fname, X, fmt="%.18e", delimiter=" ", newline="\n", header="", footer="", comments="# "):
    """Writes a table of numbers as text."""
    X = np.asarray(X)
    if X.ndim not in (1, 2):
        raise ValueError(f"Expected 1D or 2D array, got {X.ndim}D array instead")
    rows = X[:, None] if X.ndim == 1 else X
    if not isinstance(fmt, str):
        fmt = delimiter.join(fmt)
    elif fmt.count("%") == 1:
        fmt = delimiter.join([fmt] * rows.shape[1])
    above, below = [[comments + line for line in text.split("\n") if text] for text in (header, footer)]
    _write(fname, "".join(line + newline for line in above + [fmt % tuple(row) for row in rows] + below))


def fromstring(string, dtype=float, count=-1, *, sep):
    """The numbers in a text, with `sep` between them."""
    words = string.replace(sep.strip() or " ", " ").split()
    return np.array(words if count < 0 else words[:count], dtype)


def fromfile(file, dtype=float, count=-1, sep="", offset=0):
    """The raw elements in a file, or with `sep` the numbers in its text."""
    data = _read(file)
    if sep:
        return fromstring(data if isinstance(data, str) else data.decode(), dtype, count, sep=sep)
    held = (len(data) - offset) // np.dtype(dtype).itemsize
    elements = np.frombuffer(data, dtype, held if count < 0 else min(count, held), offset).copy()
    _put_back(file, len(data) - offset - elements.nbytes)
    return elements


def _tofile(a, fid, sep="", format="%s"):
    _write(fid, sep.join(format % element for element in a.ravel()) if sep else a.tobytes())
