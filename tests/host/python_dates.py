import time
from datetime import datetime, timedelta

start = datetime(2024, 2, 28, 23, 59, 58)
later = start + timedelta(days=1, seconds=2.5)
print(start, later, repr(later), later - start, repr(start - later), start - later)
print(later > start, later >= later, start == later, (later - start).total_seconds(), later.weekday())
print(f"{later:%a %d %b %Y, %I:%M %p %%}", start.isoformat(), datetime(1900, 3, 1) - timedelta(1))
print(timedelta(milliseconds=1500) / 4, 2 * timedelta(hours=13), timedelta(minutes=3) / timedelta(seconds=45))
print(datetime.now() > start, len(time.strftime("%H:%M:%S")), len(time.ctime()))
try:
    datetime(2023, 2, 29)
except ValueError:
    print("not a leap year")
