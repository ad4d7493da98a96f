"""Papers and their parses, into a collection and out of it."""
