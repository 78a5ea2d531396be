"""From a corpus and settings to a result."""
