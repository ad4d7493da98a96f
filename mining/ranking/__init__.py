"""The trained models that say whether a wording is useful, and what for."""
