"""One module a command. Each has `register_command(commands)`, and imports what is slow only when it runs."""
