"""Read a table as people really save one, or say what is unclear about it."""

from gdlib.tables.reader import read_table

__all__ = ["read_table"]
