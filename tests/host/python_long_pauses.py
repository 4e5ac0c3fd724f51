calls = 0
def slow(n):
    global calls
    calls += 1
    total = 0
    for i in range(60000):
        total += i
    return n + total % 2
class Slow:
    def __repr__(self):
        return str(slow(1))
print(sorted([3, 1, 2], key=slow), sum(map(slow, range(4))), [Slow(), Slow()], max(slow(n) for n in range(3)), calls)
