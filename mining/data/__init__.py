"""The labels, weights and lists that ship with the product."""

from pathlib import Path

DATA = Path(__file__).parent
