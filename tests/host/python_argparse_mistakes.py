import argparse, contextlib, io
parser = argparse.ArgumentParser(prog="p", description="Runs.")
parser.add_argument("file", help="the input")
parser.add_argument("-n", "--count", type=int, default=1, help="how many (%(default)s)")
parser.print_help()
for words in ([], ["f", "-n", "x"], ["f", "-n"], ["f", "g"]):
    try:
        with contextlib.redirect_stderr(io.StringIO()) as said:
            parser.parse_args(words)
    except SystemExit as stop:
        print(stop.code, said.getvalue().splitlines()[-1])
