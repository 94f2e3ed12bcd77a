import sys

from qarcade.cli.main import main

sys.exit(main())
