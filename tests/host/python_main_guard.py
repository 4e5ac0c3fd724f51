"""The docstring."""
from __future__ import annotations, division, print_function
import sys
def main(argv: list[str] | None = None) -> Undefined:
    print(__name__, __doc__, sys.argv[1:], sys.version_info >= (3, 8), sys.maxsize, sys.float_info.epsilon)
    return 0
if __name__ == "__main__":
    sys.exit(main())
print("not reached")
