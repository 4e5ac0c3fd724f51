def dedent(text):
    """The text without the indentation that all its lines share."""
    lines = [line if line.strip() else "" for line in text.split("\n")]
    margin = min([len(line) - len(line.lstrip()) for line in lines if line], default=0)
    return "\n".join([line[margin:] for line in lines])


def indent(text, prefix):
    """The text with a prefix on each line that is not blank."""
    return "".join([prefix + line if line.strip() else line for line in text.splitlines(True)])


def wrap(text, width=70):
    """The words in lines of at most this width."""
    lines = []
    for word in text.split():
        if lines and len(lines[-1]) + 1 + len(word) <= width:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return lines


def fill(text, width=70):
    """`wrap`, as one string."""
    return "\n".join(wrap(text, width))
