import sys

from frustumlab.cli import program

sys.exit(program())
