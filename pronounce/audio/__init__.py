"""Sound in and out: files, the microphone and the speakers."""
