"""The windows, one package each."""
