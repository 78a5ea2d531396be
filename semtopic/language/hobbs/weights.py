"""What each cue counts for."""

WEIGHTS = {
    "first": 1.0,
    "subject": 1.0,
    "nothing": -3.0,
    "doubtful for 1": -2,
    "doubtful for 2": -2,
    "doubtful for 8": -2,
}
