import logging, string, sys, textwrap, types
logging.basicConfig(level=logging.INFO, stream=sys.stdout)
logging.getLogger("k").info("ran %d times", 3)
logging.debug("hidden")
print(textwrap.dedent("  a\n    b\n"), textwrap.wrap("one two three four", 9), string.ascii_letters[24:28], string.punctuation, types.SimpleNamespace(a=1))
