"""Quarto's entry point for the steps `before` and `after` a render."""

import importlib
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    importlib.import_module(f"scripts.{sys.argv[1]}").main()
