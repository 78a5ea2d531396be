"""What a team shares on disk: corpora, runs and jobs."""
