import sys
def depth(n):
    return 0 if n == 0 else 1 + depth(n - 1)
def by_key(n):
    return 0 if n == 0 else 1 + max([n - 1], key=by_key) * 0 + n % 2
def by_map(n):
    return 0 if n == 0 else 1 + sum(map(by_map, [n - 1]))
print(depth(900), by_key(100), by_map(150))
try:
    depth(5000)
except RecursionError:
    print("too deep")
sys.setrecursionlimit(6000)
print(depth(5000))
