import sys
import time

DEBUG = 10
INFO = 20
WARNING = 30
ERROR = 40
CRITICAL = 50
_NAMES = {DEBUG: "DEBUG", INFO: "INFO", WARNING: "WARNING", ERROR: "ERROR", CRITICAL: "CRITICAL"}
_loggers = {}
_settings = {"format": "%(levelname)s:%(name)s:%(message)s", "stream": None}


class Logger:
    """Writes the messages of its level and above. There are no handlers."""

    def __init__(self, name):
        self.name, self.level = name, 0

    def setLevel(self, level):
        self.level = {name: number for number, name in _NAMES.items()}.get(level, level)

    def isEnabledFor(self, level):
        return level >= (self.level or _root.level or WARNING)

    def log(self, level, msg, *args):
        if self.isEnabledFor(level):
            fields = {"name": self.name, "levelname": _NAMES.get(level, level), "asctime": f"{time.perf_counter():.3f}"}
            fields["message"] = str(msg) % args if args else msg
            print(_settings["format"] % fields, file=_settings["stream"] or sys.stderr)

    def debug(self, msg, *args):
        self.log(DEBUG, msg, *args)

    def info(self, msg, *args):
        self.log(INFO, msg, *args)

    def warning(self, msg, *args):
        self.log(WARNING, msg, *args)

    def error(self, msg, *args):
        self.log(ERROR, msg, *args)

    def critical(self, msg, *args):
        self.log(CRITICAL, msg, *args)


def getLogger(name=None):
    """The logger with this name."""
    return _loggers.setdefault(name or "root", Logger(name or "root"))


def basicConfig(*, level=WARNING, format=_settings["format"], stream=None, datefmt=None):
    """Sets the level, the layout and the stream. `%(asctime)s` is a count of seconds."""
    _root.setLevel(level)
    _settings.update(format=format, stream=stream)


_root = getLogger()
debug = _root.debug
info = _root.info
warning = _root.warning
error = _root.error
critical = _root.critical
