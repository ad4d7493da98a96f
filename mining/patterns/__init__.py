"""Frequent subtrees, the wordings that they spell, and where those stand."""
