"""The house sales, shipped as `gdlib.data`."""
