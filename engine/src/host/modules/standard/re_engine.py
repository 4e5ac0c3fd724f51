_CLASSES = {"d": str.isdigit, "s": str.isspace, "w": lambda letter: letter.isalnum() or letter == "_"}
_CONTROLS = {"n": "\n", "t": "\t", "r": "\r", "f": "\f", "v": "\v", "0": "\0"}
_FLAGS = {"i": 2, "m": 8, "s": 16}


class error(Exception):
    """A pattern is not valid."""


def _is_boundary(letters, at):
    return sum(0 <= index < len(letters) and _CLASSES["w"](letters[index]) for index in (at - 1, at)) == 1


class _Compiler:
    # A step is a kind and an operand; the operands of `jump` and `fork` are relative, so that steps can be repeated.
    def __init__(self, pattern, flags):
        self.rest, self.flags, self.groups, self.names = pattern, flags, 0, {}

    def compile(self):
        steps = self.alternatives()
        if self.rest:
            raise error("unbalanced parenthesis")
        return steps

    def take(self, text):
        is_there = self.rest.startswith(text)
        self.rest = self.rest.removeprefix(text)
        return is_there

    def until(self, end):
        text, found, self.rest = self.rest.partition(end)
        if not found:
            raise error(f"missing {end}")
        return text

    def letter(self):
        if not self.rest:
            raise error("unexpected end of pattern")
        letter, self.rest = self.rest[0], self.rest[1:]
        return letter

    def alternatives(self):
        steps = []
        while self.rest[:1] not in ("", "|", ")"):
            steps += self.repeated(self.atom())
        if not self.take("|"):
            return steps
        others = self.alternatives()
        return [("fork", (1, len(steps) + 2)), *steps, ("jump", len(others) + 1), *others]

    def repeated(self, steps):
        if self.rest[:1] in ("*", "+", "?"):
            least, most = {"*": (0, None), "+": (1, None), "?": (0, 1)}[self.letter()]
        elif self.rest[:1] == "{" and self.rest[1:].partition("}")[0].replace(",", "", 1).isdigit():
            low, comma, high = self.until("}")[1:].partition(",")
            least, most = int(low or 0), int(high) if high else None if comma else int(low)
        else:
            return steps
        order, loop = -1 if self.take("?") else 1, object()
        if most is not None:
            forks = [("fork", (1, left * (len(steps) + 1))[::order]) for left in range(most - least, 0, -1)]
            return steps * least + [step for fork in forks for step in (fork, *steps)]
        body = [("mark", loop), *steps, ("again", (loop, -len(steps) - 2))]
        return [*steps * least, ("fork", (1, len(body) + 1)[::order]), *body]

    def atom(self):
        letter, is_multiline = self.letter(), self.flags & _FLAGS["m"]
        if letter == "(":
            return self.group()
        if letter in "*+?":
            raise error("nothing to repeat")
        if letter == "^" or (letter == "\\" and self.take("A")):
            return [("test", lambda text, at: at == 0 or (letter == "^" and is_multiline and text[at - 1] == "\n"))]
        if letter == "$":
            return [("test", lambda text, at: text[at : at + (1 if is_multiline else 2)] in ([], ["\n"]))]
        if letter == "\\" and self.take("Z"):
            return [("test", lambda text, at: at == len(text))]
        if letter == "\\" and self.rest[:1] in ("b", "B"):
            wanted = self.letter() == "b"
            return [("test", lambda text, at: _is_boundary(text, at) == wanted)]
        if letter == "\\" and "1" <= self.rest[:1] <= "9":
            return [("same", int(self.letter()))]
        if letter == ".":
            return [("letter", lambda other: other != "\n" or self.flags & _FLAGS["s"])]
        is_negated, tests = letter == "[" and self.take("^"), []
        while letter == "[" and (not tests or not self.take("]")):
            first = self.single(self.letter())
            is_range = not callable(first) and not self.rest.startswith("-]") and self.take("-")
            tests.append(self.between(first, self.single(self.letter()) if is_range else first))
        if not tests:
            only = self.single(letter)
            return [("letter", self.between(only, only))]
        return [("letter", lambda other: any(test(other) for test in tests) != is_negated)]

    def single(self, letter):
        if letter != "\\":
            return letter
        letter = self.letter()
        if letter.lower() in _CLASSES:
            return lambda other: _CLASSES[letter.lower()](other) == letter.islower()
        if letter in "xu":
            return chr(int("".join([self.letter() for _ in range(2 if letter == "x" else 4)]), 16))
        if letter.isalnum() and letter not in _CONTROLS:
            raise error(f"bad escape \\{letter}")
        return _CONTROLS.get(letter, letter)

    def between(self, first, last):
        if callable(first):
            return first
        if self.flags & _FLAGS["i"]:
            return lambda other: first <= other.lower() <= last or first <= other.upper() <= last
        return lambda other: first <= other <= last

    def group(self):
        if self.rest[:1] == "?" and self.rest[1:2] in _FLAGS:
            for letter in self.until(")")[1:]:
                if letter not in _FLAGS:
                    raise NotImplementedError("of the inline flags, only (?i), (?m) and (?s) are supported")
                self.flags |= _FLAGS[letter]
            return []
        kind = next((kind for kind in ("?:", "?=", "?!", "?<=", "?<!", "?P<") if self.take(kind)), "")
        if kind in ("", "?P<"):
            index = self.groups = self.groups + 1
            if kind:
                self.names[self.until(">")] = index
        steps = self.alternatives()
        if not self.take(")"):
            raise error("missing ), unterminated subpattern")
        if kind in ("", "?P<"):
            return [("mark", 2 * index), *steps, ("mark", 2 * index + 1)]
        return steps if kind == "?:" else [("look", (steps, "<" in kind, "=" in kind))]


def _look(steps, is_behind, letters, at, marks):
    for start in range(at, -1, -1) if is_behind else [at]:
        if found := _run(steps, letters, start, marks, lambda end: end == at or not is_behind):
            return found
    return None


def _run(steps, letters, at, marks, accepts):
    choices = [(0, at, marks)]
    while choices:
        index, at, marks = choices.pop()
        while index < len(steps):
            kind, operand = steps[index]
            if kind == "letter":
                if at >= len(letters) or not operand(letters[at]):
                    break
                at += 1
            elif kind == "fork":
                choices.append((index + operand[1], at, marks))
                index += operand[0] - 1
            elif kind == "mark":
                marks = {**marks, operand: at}
            elif kind == "again":
                index += operand[1] - 1 if at > marks[operand[0]] else 0
            elif kind == "jump":
                index += operand - 1
            elif kind == "same":
                earlier = letters[marks.get(2 * operand, 0) : marks.get(2 * operand + 1, 0)]
                if 2 * operand + 1 not in marks or letters[at : at + len(earlier)] != earlier:
                    break
                at += len(earlier)
            elif kind == "look":
                found = _look(operand[0], operand[1], letters, at, marks)
                if bool(found) != operand[2]:
                    break
                marks = found or marks
            elif not operand(letters, at):
                break
            index += 1
        else:
            if accepts(at):
                return {**marks, 1: at}
    return None
