import time

_MONTHS = ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October"]
_MONTHS += ["November", "December"]
_DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


class _Ordered:
    """Compares by `_ticks`, a count of microseconds."""

    def __eq__(self, other):
        return type(other) is type(self) and self._ticks == other._ticks

    def __lt__(self, other):
        return self._ticks < other._ticks if type(other) is type(self) else NotImplemented

    def __le__(self, other):
        return self._ticks <= other._ticks if type(other) is type(self) else NotImplemented

    def __hash__(self):
        return hash(self._ticks)


class timedelta(_Ordered):
    """A length of time."""

    def __init__(self, days=0, seconds=0, microseconds=0, milliseconds=0, minutes=0, hours=0, weeks=0):
        seconds += (((weeks * 7 + days) * 24 + hours) * 60 + minutes) * 60
        self._ticks = round((seconds * 1000 + milliseconds) * 1000 + microseconds)
        seconds, self.microseconds = divmod(self._ticks, 10**6)
        self.days, self.seconds = divmod(seconds, 86400)

    def total_seconds(self):
        return self._ticks / 10**6

    def __add__(self, other):
        return timedelta(0, 0, self._ticks + other._ticks) if isinstance(other, timedelta) else NotImplemented

    def __sub__(self, other):
        return self + -other

    def __neg__(self):
        return self * -1

    def __mul__(self, factor):
        return timedelta(0, 0, self._ticks * factor)

    def __truediv__(self, other):
        return self._ticks / other._ticks if isinstance(other, timedelta) else timedelta(0, 0, self._ticks / other)

    def __bool__(self):
        return self._ticks != 0

    def __str__(self):
        days = f"{self.days} day{'s' * (abs(self.days) != 1)}, " if self.days else ""
        fraction = f".{self.microseconds:06}" if self.microseconds else ""
        return f"{days}{self.seconds // 3600}:{self.seconds // 60 % 60:02}:{self.seconds % 60:02}{fraction}"

    def __repr__(self):
        parts = [f"{name}={getattr(self, name)}" for name in ("days", "seconds", "microseconds") if getattr(self, name)]
        return f"datetime.timedelta({', '.join(parts) or 0})"

    __rmul__ = __mul__


# Years here begin in March, which puts the leap day last.
def _days_since_1970(year, month, day):
    year, month = divmod(year * 12 + month - 3, 12)
    return year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day - 719469


def _date_of(days):
    era, day = divmod(days + 719468, 146097)
    year = (day - day // 1460 + day // 36524 - day // 146096) // 365
    day -= year * 365 + year // 4 - year // 100
    month = (5 * day + 2) // 153
    return era * 400 + year + (month >= 10), (month + 2) % 12 + 1, day - (153 * month + 2) // 5 + 1


class datetime(_Ordered):
    """A date and a time of day, in UTC."""

    def __init__(self, year, month, day, hour=0, minute=0, second=0, microsecond=0):
        days = _days_since_1970(year, month, day)
        self._set(timedelta(days, second, microsecond, 0, minute, hour))
        if self._parts() != (year, month, day, hour, minute, second, microsecond):
            raise ValueError("there is no such date and time")

    def _set(self, since_1970):
        self._ticks, self.microsecond, seconds = since_1970._ticks, since_1970.microseconds, since_1970.seconds
        self.year, self.month, self.day = _date_of(since_1970.days)
        self.hour, self.minute, self.second = seconds // 3600, seconds // 60 % 60, seconds % 60

    def _parts(self):
        return self.year, self.month, self.day, self.hour, self.minute, self.second, self.microsecond

    @classmethod
    def fromtimestamp(cls, timestamp):
        return cls(1970, 1, 1) + timedelta(0, timestamp)

    @classmethod
    def now(cls):
        return cls.fromtimestamp(time.time())

    def timestamp(self):
        return self._ticks / 10**6

    def weekday(self):
        return (_days_since_1970(self.year, self.month, self.day) + 3) % 7

    def isoformat(self, sep="T"):
        return self.strftime("%Y-%m-%d") + sep + self.strftime("%H:%M:%S.%f" if self.microsecond else "%H:%M:%S")

    def strftime(self, format):
        month, weekday = _MONTHS[self.month - 1], _DAYS[self.weekday()]
        numbers = [self.year % 100, *self._parts()[1:6], (self.hour + 11) % 12 + 1]
        fields = {letter: f"{number:02}" for letter, number in zip("ymdHMSI", numbers)}
        fields |= {"Y": str(self.year), "f": f"{self.microsecond:06}", "p": "AM" if self.hour < 12 else "PM"}
        fields |= {"B": month, "b": month[:3], "A": weekday, "a": weekday[:3], "e": f"{self.day:2}", "%": "%"}
        fields |= {"X": "{H}:{M}:{S}".format(**fields), "F": "{Y}-{m}-{d}".format(**fields)}
        fields["T"], letters = fields["X"], iter(format)
        try:
            return "".join([fields[next(letters, "%")] if letter == "%" else letter for letter in letters])
        except KeyError as unknown:
            raise ValueError(f"`%{unknown.args[0]}` is not supported in a time format") from None

    def __add__(self, other):
        if not isinstance(other, timedelta):
            return NotImplemented
        later = datetime(1970, 1, 1)
        later._set(timedelta(0, 0, self._ticks) + other)
        return later

    def __sub__(self, other):
        return timedelta(0, 0, self._ticks - other._ticks) if isinstance(other, datetime) else self + -other

    def __format__(self, spec):
        return self.strftime(spec) if spec else str(self)

    def __str__(self):
        return self.isoformat(" ")

    def __repr__(self):
        return f"datetime.datetime{self._parts()[: 7 if self.microsecond else 6 if self.second else 5]}"

    __radd__ = __add__
    utcnow = today = now
