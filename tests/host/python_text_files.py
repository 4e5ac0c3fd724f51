with open("notes.txt", "w") as file:
    file.write("één\n")
    print("two", 2, file=file)
open("notes.txt", "a").writelines(["three"])
with open("notes.txt") as file:
    print(repr(file.readline()), [line.strip() for line in file], repr(file.read()))
for action in (lambda: file.read(), lambda: open("absent.txt"), lambda: open("notes.txt").write("x")):
    try:
        action()
    except (ValueError, OSError) as error:
        print(type(error).__name__)
