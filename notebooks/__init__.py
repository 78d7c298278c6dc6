"""The lessons, shipped as `gdlib.notebooks`."""
