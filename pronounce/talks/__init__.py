"""A whole talk: its sentences, and a run-through of it scored as one result."""
