#!/usr/bin/env python
import os
from pathlib import Path

from dexweb.cli import main

if __name__ == "__main__":
    # Workers are processes of their own, and must find this folder though DEX is not installed.
    folders = [str(Path(__file__).resolve().parent), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
    main()
