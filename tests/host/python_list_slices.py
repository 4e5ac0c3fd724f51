a = list(range(10))
a[2:5] = "xy"
a[::3] = [0, 0, 0]
del a[-2:]
del a[::-3]
a[len(a):] = [7]
a[3:1] = [None]
print(a, a[::-1], a[-100:2], a[1:-1:2])
