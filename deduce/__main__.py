"""`python -m deduce`."""

import sys

from deduce.cli import main

if __name__ == "__main__":
    sys.exit(main())
