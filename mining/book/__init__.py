"""From a corpus to entries with their evidence."""
