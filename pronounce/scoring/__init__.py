"""An Attempt goes to each scorer; their Verdicts become one Result."""
