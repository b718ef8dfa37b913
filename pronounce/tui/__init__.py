"""The practice screen: drawing and keys. What they do is in `pronounce.practice`."""
