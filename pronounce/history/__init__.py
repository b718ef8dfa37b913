"""What a learner has said, kept on disk, and what is worked out from it."""
