import contextlib, io
@contextlib.contextmanager
def section(name):
    print("begin", name)
    try:
        yield name.upper()
    except KeyError:
        print("handled")
    finally:
        print("end", name)
with section("a") as title, contextlib.suppress(ValueError):
    print(title, int("x"))
with contextlib.ExitStack() as stack:
    stack.enter_context(section("b"))
    stack.callback(print, "callback")
    raise KeyError
with contextlib.redirect_stdout(io.StringIO()) as text:
    print("hidden")
print(repr(text.getvalue()))
