"""Each network that the core runs, defined once. `pronounce.training.export` writes it out."""
