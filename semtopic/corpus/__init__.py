"""From users' files to a Corpus."""
