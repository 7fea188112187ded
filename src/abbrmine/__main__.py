"""`python -m abbrmine`."""

import sys

from abbrmine.cli import main

sys.exit(main())
