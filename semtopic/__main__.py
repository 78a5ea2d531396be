"""`python -m semtopic`, for a checkout that is not installed."""

import sys

from semtopic.cli import start

if __name__ == "__main__":
    sys.exit(start())
