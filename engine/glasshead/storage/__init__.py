"""Data directories, size-limited reading, atomic writing, tables and versioned files."""
