#!/usr/bin/env python
"""The `phrasebook` command for a checkout, which keeps its state in `data/`."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

if __name__ == "__main__":
    if not find_spec("django"):
        sys.exit("Django is not installed here. Run `make install`, then use .venv's python.")
    from phrasebook.cli import main

    if not os.environ.get("PHRASEBOOK_DATA"):
        os.environ["PHRASEBOOK_DATA"] = str(Path(__file__).resolve().parent / "data")
    main()
