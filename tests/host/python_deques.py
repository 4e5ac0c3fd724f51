from collections import deque
d = deque(range(4), maxlen=5)
d.appendleft(-1)
d.append(4)
d.rotate(2)
print(d, d[0], d[-1], d.popleft(), d.pop(), len(d), list(d), 0 in d, bool(deque()))
