"""Qt objects that connect the lesson state machine to devices and background jobs."""
