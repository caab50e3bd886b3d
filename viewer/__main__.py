import sys

from frustumlab.cli import main

sys.exit(main())
