total = 0
def add(n):
    global total
    total += n
def broken():
    total += 1
add(3)
try:
    broken()
except UnboundLocalError as error:
    print(total, error)
del total
try:
    total
except NameError as error:
    print(error, "total" in globals(), (lambda a: locals())(1))
