"""Background jobs, theme, UI state and error reporting."""
