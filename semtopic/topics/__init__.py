"""Phases 2 and 3: from a document-term matrix to a TopicModel."""
