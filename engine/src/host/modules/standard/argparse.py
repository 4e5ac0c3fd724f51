import sys

SUPPRESS = "==SUPPRESS=="
BooleanOptionalAction = "boolean_optional"
_FLAGS = ("store_true", "store_false", "store_const", "append_const", "count", "help", "version", "boolean_optional")


class ArgumentTypeError(Exception):
    """What a `type=` function raises to refuse an argument."""


class HelpFormatter:
    """Accepted as `formatter_class`; help has one layout."""


ArgumentDefaultsHelpFormatter = HelpFormatter
RawDescriptionHelpFormatter = HelpFormatter
RawTextHelpFormatter = HelpFormatter


class Namespace:
    """The parsed arguments, as attributes."""

    def __init__(self, **values):
        vars(self).update(values)

    def __contains__(self, name):
        return name in vars(self)

    def __eq__(self, other):
        return isinstance(other, Namespace) and vars(self) == vars(other)

    def __repr__(self):
        return f"Namespace({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"


class _Argument:
    def __init__(self, names, action="store", nargs=None, dest=None, **options):
        if action not in ("store", "append", "extend", *_FLAGS):
            raise NotImplementedError(f"the action {action!r} is not supported")
        self.flags = [name for name in names if name.startswith("-")]
        longest = next((name for name in names if name.startswith("--")), names[0])
        self.dest = dest or (longest.lstrip("-").replace("-", "_") if self.flags else longest)
        if action == BooleanOptionalAction:
            self.flags.append("--no-" + longest[2:])
        self.action, self.nargs = action, 0 if action in _FLAGS else nargs
        self.least, self.most = {None: (1, 1), "?": (0, 1), "*": (0, sys.maxsize), "+": (1, sys.maxsize)}.get(
            self.nargs, (self.nargs, self.nargs)
        )
        self.default = options.pop("default", {"store_true": False, "store_false": True}.get(action))
        self.const = options.pop("const", {"store_true": True, "store_false": False}.get(action))
        self.required = options.pop("required", not self.flags and self.least > 0)
        for name in ("type", "choices", "help", "metavar", "version"):
            setattr(self, name, options.pop(name, None))
        if options:
            raise TypeError(f"add_argument() got an unexpected keyword argument '{next(iter(options))}'")
        self.name = "/".join(self.flags) or self.metavar or self.dest
        self.rivals = []

    def shown(self, flag=None):
        listed = self.choices and "{" + ",".join(map(str, self.choices)) + "}"
        word = self.metavar or listed or (self.dest.upper() if self.flags else self.dest)
        words = {None: [word], "?": [f"[{word}]"], "*": [f"[{word} ...]"], "+": [word, f"[{word} ...]"]}
        return " ".join(map(str, [flag] * bool(flag) + words.get(self.nargs, [word] * self.least)))


class _Exclusive:
    def __init__(self, parser, required):
        self._parser, self.required, self.arguments = parser, required, []

    def add_argument(self, *names, **options):
        argument = self._parser.add_argument(*names, **options)
        argument.rivals = self.arguments
        self.arguments.append(argument)
        return argument


def _is_flag(word):
    return len(word) > 1 and word[0] == "-" and " " not in word and not word[1:].replace(".", "", 1).isdigit()


class ArgumentParser:
    """Reads `sys.argv`. It has no sub-commands or custom actions."""

    def __init__(self, prog=None, usage=None, description=None, epilog=None, formatter_class=None, add_help=True):
        self.prog, self.description, self.epilog = prog or sys.argv[0].rpartition("/")[2], description, epilog
        self.usage, self._arguments, self._exclusives, self._defaults = usage, [], [], {}
        if add_help:
            self.add_argument("-h", "--help", action="help", default=SUPPRESS, help="show this help message and exit")

    def add_argument(self, *names, **options):
        self._arguments.append(_Argument(names, **options))
        return self._arguments[-1]

    def add_argument_group(self, title=None, description=None):
        return self

    def add_mutually_exclusive_group(self, required=False):
        self._exclusives.append(_Exclusive(self, required))
        return self._exclusives[-1]

    def set_defaults(self, **values):
        self._defaults.update(values)

    def format_usage(self):
        options = [each for each in self._arguments if each.flags]
        words = [each.shown(each.flags[0]) if each.required else f"[{each.shown(each.flags[0])}]" for each in options]
        words += [each.shown() for each in self._arguments if not each.flags]
        return f"usage: {self.usage or ' '.join([self.prog, *words])}\n"

    def format_help(self):
        rows = {"positional arguments": [], "options": []}
        for each in self._arguments:
            text = (each.help or "") % {**vars(each), "prog": self.prog}
            label = ", ".join(map(each.shown, each.flags)) or each.metavar or each.dest
            rows["options" if each.flags else "positional arguments"].append((label, text))
        width = min(max([len(label) for section in rows.values() for label, _ in section], default=0), 20)
        parts = [self.format_usage().rstrip(), self.description]
        for title, section in rows.items():
            gap = "\n" + " " * (width + 2)
            lines = [f"  {label:{width}}{gap * (len(label) > width)}  {text}".rstrip() for label, text in section]
            parts.append(lines and "\n".join([title + ":", *lines]))
        return "\n\n".join(filter(None, [*parts, self.epilog])) + "\n"

    def print_usage(self, file=None):
        print(self.format_usage(), end="", file=file)

    def print_help(self, file=None):
        print(self.format_help(), end="", file=file)

    def exit(self, status=0, message=None):
        sys.stderr.write(message or "")
        sys.exit(status)

    def error(self, message):
        self.exit(2, f"{self.format_usage()}{self.prog}: error: {message}\n")

    def _convert(self, argument, word):
        try:
            value = argument.type(word) if argument.type else word
        except ArgumentTypeError as refusal:
            self.error(f"argument {argument.name}: {refusal}")
        except (TypeError, ValueError):
            self.error(f"argument {argument.name}: invalid {argument.type.__name__} value: {word!r}")
        if argument.choices is not None and value not in argument.choices:
            choices = ", ".join(map(repr, argument.choices))
            self.error(f"argument {argument.name}: invalid choice: {value!r} (choose from {choices})")
        return value

    def _take(self, argument, flag, words, values):
        if len(words) < argument.least:
            count = "one argument" if argument.least == 1 else f"{argument.least} arguments"
            self.error(f"argument {argument.name}: expected {'at least ' * (argument.nargs == '+')}{count}")
        value = [self._convert(argument, word) for word in words]
        if argument.nargs in (None, "?", 0):
            value = value[0] if value else argument.const
        earlier = values.get(argument.dest)
        match argument.action:
            case "help" | "version":
                print((argument.version or "") % {"prog": self.prog} or self.format_help().rstrip())
                self.exit()
            case "append" | "append_const":
                value = [*(earlier or []), value]
            case "extend":
                value = [*(earlier or []), *value]
            case "count":
                value = (earlier or 0) + 1
            case "boolean_optional":
                value = flag != argument.flags[-1]
        values[argument.dest] = value

    def _option(self, word, pending):
        known = {flag: each for each in self._arguments for flag in each.flags}
        flag, equals, attached = word.partition("=")
        fits = [flag] if flag in known else [each for each in known if each.startswith(flag) and flag[:2] == "--"]
        if len(fits) > 1:
            self.error(f"ambiguous option: {flag} could match {', '.join(fits)}")
        if fits:
            return known[fits[0]], fits[0], [attached] * bool(equals)
        argument = known.get(word[:2])
        if argument and argument.nargs == 0:
            pending.insert(0, "-" + word[2:])
        return argument, word[:2], [word[2:]] * bool(argument and argument.nargs != 0)

    def parse_known_args(self, args=None, namespace=None):
        pending, namespace = list(sys.argv[1:] if args is None else args), namespace or Namespace()
        values, seen, plain, unknown = vars(namespace), [], [], []
        defaults = {**{each.dest: each.default for each in self._arguments}, **self._defaults}
        for name, default in defaults.items():
            if default is not SUPPRESS:
                values.setdefault(name, default)
        while pending and (word := pending.pop(0)) != "--":
            argument, flag, words = self._option(word, pending) if _is_flag(word) else (None, None, None)
            if argument is None:
                (plain if flag is None else unknown).append(word)
                continue
            while pending and len(words) < argument.most and not _is_flag(pending[0]):
                words.append(pending.pop(0))
            for rival in argument.rivals:
                if rival in seen and rival is not argument:
                    self.error(f"argument {argument.name}: not allowed with argument {rival.name}")
            self._take(argument, flag, words, values)
            seen.append(argument)
        plain += pending
        positionals = [each for each in self._arguments if not each.flags]
        for index, argument in enumerate(positionals):
            spare = len(plain) - sum(later.least for later in positionals[index + 1 :])
            count = min(max(spare, argument.least), argument.most)
            if 0 < count <= len(plain) or (argument.nargs == "*" and argument.default is None):
                self._take(argument, None, plain[:count], values)
                plain, seen = plain[count:], [*seen, argument]
        self._finish(seen, values)
        return namespace, unknown + plain

    def _finish(self, seen, values):
        if missing := [each.name for each in self._arguments if each.required and each not in seen]:
            self.error(f"the following arguments are required: {', '.join(missing)}")
        for group in self._exclusives:
            if group.required and not any(each in seen for each in group.arguments):
                self.error(f"one of the arguments {' '.join(each.name for each in group.arguments)} is required")
        for each in self._arguments:
            if each not in seen and each.type and isinstance(values.get(each.dest), str):
                values[each.dest] = each.type(values[each.dest])

    def parse_args(self, args=None, namespace=None):
        namespace, unknown = self.parse_known_args(args, namespace)
        if unknown:
            self.error(f"unrecognized arguments: {' '.join(unknown)}")
        return namespace
