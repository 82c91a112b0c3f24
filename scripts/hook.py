"""Quarto's entry point for the steps `before` and `after` a render."""

import gc
import importlib
import sys
from pathlib import Path

if __name__ == "__main__":
    gc.disable()  # parsed pages live to the end, so collecting only costs time
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    importlib.import_module(f"scripts.{sys.argv[1]}").main()
