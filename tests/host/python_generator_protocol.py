def averager():
    total = count = 0
    try:
        while (value := (yield total / max(count, 1))) is not None:
            total, count = total + value, count + 1
        return count
    finally:
        print("cleaned up")
g = averager()
print(next(g), g.send(2), g.send(4))
try:
    g.send(None)
except StopIteration as stop:
    print(stop.value)
g = averager()
next(g)
g.close()
