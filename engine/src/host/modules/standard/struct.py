import re


class error(Exception):
    """A format does not fit the values or the bytes."""


def _layout(format):
    is_native, order = format[:1] not in "<>!=", -1 if format[:1] in ">!" else 1
    fields, offset = [], 0
    for count, letter in re.findall(r"(\d*)([^\s<>!=@])", format):
        if letter not in "xs?bBhHiIlLqQefd":
            raise error("bad char in struct format")
        letter = letter if is_native else {"l": "i", "L": "I"}.get(letter, letter)
        count, size = int(count or 1), 1 if letter in "xs" else memoryview(b"").cast(letter).itemsize
        offset += -offset % size * is_native
        if letter == "s":
            fields.append((letter, slice(offset, offset + count), 1))
        elif letter != "x":
            fields += [(letter, slice(at, at + size), order) for at in range(offset, offset + count * size, size)]
        offset += count * size
    return fields, offset


def calcsize(format, /):
    """The bytes that a format describes."""
    return _layout(format)[1]


def pack(format, /, *values):
    """The values as bytes."""
    fields, size = _layout(format)
    if len(values) != len(fields):
        raise error(f"pack expected {len(fields)} items for packing (got {len(values)})")
    packed = bytearray(size)
    for (letter, place, order), value in zip(fields, values, strict=True):
        item = bytearray(place.stop - place.start)
        if letter == "s":
            item = (value + item)[: len(item)]
        else:
            try:
                memoryview(item).cast(letter)[0] = value
            except (TypeError, ValueError) as refusal:
                raise error(str(refusal)) from None
        packed[place] = item[::order]
    return bytes(packed)


def unpack(format, buffer, /):
    """The values that the bytes hold."""
    (fields, size), data = _layout(format), bytes(buffer)
    if len(data) != size:
        raise error(f"unpack requires a buffer of {size} bytes")
    items = [(letter, data[place][::order]) for letter, place, order in fields]
    return tuple([item if letter == "s" else memoryview(item).cast(letter)[0] for letter, item in items])
