"""Scoring many recordings: manifests, resuming, summaries and TextGrids."""
