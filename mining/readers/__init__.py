"""Files, folders and archives in; papers out. Nothing here knows of Django."""

from mining.papers import Skipped
from mining.readers.reading import read
from mining.readers.units import bundle, gather

__all__ = ["Skipped", "bundle", "gather", "read"]
