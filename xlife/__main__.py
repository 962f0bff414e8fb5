import sys

from xlife.cli import main

sys.exit(main())
