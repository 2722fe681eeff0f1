import sys

from adaboost_lab.cli import main

sys.exit(main())
