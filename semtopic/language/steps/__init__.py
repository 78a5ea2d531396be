"""The nine preprocessing steps, a file a step."""
