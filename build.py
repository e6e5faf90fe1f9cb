"""Builds the static site into dist/. The same as `qworkshop build`."""

import sys

from qworkshop.cli import main

if __name__ == "__main__":
    sys.exit(main(["build", *sys.argv[1:]]))
