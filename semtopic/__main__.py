"""`python -m semtopic`, for a checkout that is not installed."""

import sys

from semtopic.cli import main

if __name__ == "__main__":
    sys.exit(main())
