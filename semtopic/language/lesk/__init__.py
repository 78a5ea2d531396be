"""Choosing the WordNet sense of each word."""
