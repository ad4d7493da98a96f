"""The owner's pages: collections, their papers, and what became of each file."""

from mining.admin import collections, papers

__all__ = ["collections", "papers"]
