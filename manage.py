#!/usr/bin/env python
"""The `phrasebook` command for a checkout, which keeps its state in `data/`."""

import os
from pathlib import Path

from phrasebook.cli import main

if __name__ == "__main__":
    os.environ.setdefault("PHRASEBOOK_DATA", str(Path(__file__).resolve().parent / "data"))
    main()
