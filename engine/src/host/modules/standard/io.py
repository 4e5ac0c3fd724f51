import io
import os.path


class UnsupportedOperation(OSError, ValueError):
    """A file was not opened for this."""


class _Stream:
    def __init__(self, contents):
        # What is written at the end waits in `_added`, so that many small writes stay cheap.
        self._contents, self._added, self._position, self._size = contents, [], 0, len(contents)
        self.closed = False

    def _check(self, action):
        if self.closed:
            raise ValueError("I/O operation on closed file.")

    def getvalue(self):
        if self._added:
            self._contents, self._added = self._contents + self._contents[:0].join(self._added), []
        return self._contents

    def write(self, data):
        self._check("writable")
        if isinstance(data, str) != isinstance(self._contents, str):
            raise TypeError(f"write() argument must be {type(self._contents).__name__}, not {type(data).__name__}")
        data = data if isinstance(data, str) else bytes(memoryview(data))
        start, self._position = self._position, self._position + len(data)
        if start == self._size:
            self._added.append(data)
        else:
            self._contents = self.getvalue()[:start] + data + self.getvalue()[self._position :]
        self._size = max(self._size, self._position)
        return len(data)

    def writelines(self, lines):
        for line in lines:
            self.write(line)

    def read(self, size=-1):
        self._check("readable")
        data = self.getvalue()[self._position : None if size is None or size < 0 else self._position + size]
        self._position += len(data)
        return data

    def readline(self):
        return next(iter(self), self._contents[:0])

    def readlines(self):
        return list(self)

    def __iter__(self):
        self._check("readable")
        rest = self.getvalue()[self._position :]
        is_text = isinstance(rest, str)
        for line in (rest if is_text else rest.decode("latin-1")).splitlines(True):
            self._position = expected = self._position + len(line)
            yield line if is_text else line.encode("latin-1")
            if self._position != expected:
                yield from self
                return

    def __next__(self):
        return next(iter(self))

    def seek(self, offset, whence=0):
        self._position = min(max(offset + (0, self._position, self._size)[whence], 0), self._size)
        return self._position

    def tell(self):
        return self._position

    def flush(self):
        self._check("flushable")

    def close(self):
        if not self.closed:
            self.flush()
        self.closed = True

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.close()


class StringIO(_Stream):
    """Text that is read and written like a file."""

    def __init__(self, initial_value=""):
        super().__init__(initial_value)


class BytesIO(_Stream):
    """Bytes that are read and written like a file."""

    def __init__(self, initial_bytes=b""):
        super().__init__(bytes(initial_bytes))


class _File(_Stream):
    def __init__(self, contents, name, mode, encoding):
        super().__init__(contents)
        self.name, self.mode, self.encoding = name, mode, encoding

    def _check(self, action):
        super()._check(action)
        if "+" not in self.mode and action == ("writable" if "r" in self.mode else "readable"):
            raise UnsupportedOperation(f"not {action}")

    def write(self, data):
        is_at_end, count = self._position == self._size, super().write(data)
        changed = self._added[-1] if is_at_end else self.getvalue()
        (io._append if is_at_end else io._write)(self.name, changed.encode(self.encoding) if self.encoding else changed)
        return count

    def flush(self):
        io._flush()


def open(file, mode="r", buffering=-1, encoding=None, errors="strict", newline=None):
    """Opens a file in the program's folder."""
    if sum(letter in mode for letter in "rwax") != 1 or set(mode) - set("rwaxbt+"):
        raise ValueError(f"invalid mode: {mode!r}")
    if "x" in mode and os.path.exists(file):
        raise FileExistsError(f"File exists: {file!r}")
    if "r" in mode or ("a" in mode and os.path.exists(file)):
        contents = io._read(file)
    else:
        contents = b""
        io._write(file, contents)
    encoding = encoding or "utf-8"
    if "b" not in mode:
        contents = contents.decode(encoding.removesuffix("-sig"), errors)
        contents = contents.removeprefix("\ufeff") if encoding.endswith("-sig") else contents
        contents = contents.replace("\r\n", "\n") if newline is None else contents
    opened = _File(contents, file, mode, None if "b" in mode else encoding.removesuffix("-sig"))
    opened.seek(0, 2 if "a" in mode else 0)
    return opened
