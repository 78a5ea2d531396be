"""Phase 1: from texts to terms."""
