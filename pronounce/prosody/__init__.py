"""The music of speech: melody, pauses and pace. docs/delivery.md gives the method."""
