"""Level files, saved bots, scores and reports."""
