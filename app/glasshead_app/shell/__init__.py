"""The main window, which connects the pages and opens the other windows.

This is the only package that imports more than one window. Its modules are imported individually,
so that `diagnostics` does not load the windows.
"""
