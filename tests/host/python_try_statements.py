def attempt(n):
    try:
        print(10 // n)
    except (KeyError, ZeroDivisionError) as error:
        print("caught", error)
        return "handler"
    else:
        return "else"
    finally:
        print("finally")
print(attempt(0), attempt(5))
for i in range(3):
    try:
        if i == 0:
            continue
        break
    finally:
        print("leaving", i)
