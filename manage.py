#!/usr/bin/env python
from dexweb.cli import main

if __name__ == "__main__":
    main()
