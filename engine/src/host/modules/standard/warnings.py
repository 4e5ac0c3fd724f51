import warnings

_filters = []
_recorders = []


class WarningMessage:
    """A warning that `catch_warnings(record=True)` caught."""

    def __init__(self, message):
        self.message = message
        self.category = type(message)


def warn(message, category=UserWarning, stacklevel=1, source=None):
    """Reports a warning at the calling line, unless a filter says otherwise."""
    if not isinstance(message, Warning):
        message = (category or UserWarning)(message)
    action = _action_for(message)
    if action == "error":
        raise message
    if action == "ignore":
        return
    if _recorders:
        _recorders[-1].append(WarningMessage(message))
    else:
        warnings._show(type(message), str(message))


def _action_for(message):
    for action, pattern, category in _filters:
        if isinstance(message, category) and (not pattern or __import__("re").match("(?i)" + pattern, str(message))):
            return action
    return "default"


def filterwarnings(action, message="", category=Warning, module="", lineno=0, append=False):
    """Says what to do with warnings of a category whose text starts with a match of `message`."""
    if action not in ("default", "error", "ignore", "always", "module", "once"):
        raise ValueError(f"invalid action: {action!r}")
    _filters.insert(len(_filters) if append else 0, (action, message, category))


def simplefilter(action, category=Warning, lineno=0, append=False):
    """Says what to do with warnings of a category."""
    filterwarnings(action, category=category, append=append)


def resetwarnings():
    """Removes every filter."""
    _filters.clear()


class catch_warnings:
    """Restores the filters after a `with` block, and can gather its warnings in a list."""

    def __init__(self, *, record=False, action=None, category=Warning):
        self._record, self._action, self._category = record, action, category

    def __enter__(self):
        self._saved = _filters[:]
        if self._action:
            simplefilter(self._action, self._category)
        if self._record:
            _recorders.append([])
            return _recorders[-1]

    def __exit__(self, *details):
        _filters[:] = self._saved
        if self._record:
            _recorders.pop()
