"""What every layer stands on: folders, cache, language resources, progress and parallel tasks."""
