"""The house sales that ship with the course. data/README.md describes them."""

from importlib.resources import files
from pathlib import Path

import pandas as pd


def data_file(name: str) -> Path:
    """Where "king_county.csv" or "burien.csv" is on this computer."""
    return Path(str(files("gdlib.data") / name))


def load_king_county() -> pd.DataFrame:
    """The 21,613 houses sold in King County from May 2014 to May 2015."""
    return pd.read_csv(data_file("king_county.csv"))


def load_burien() -> pd.DataFrame:
    """sqft_living, bedrooms and price of the 57 of those sales in ZIP code 98148."""
    return pd.read_csv(data_file("burien.csv"))


def size_and_price(houses: pd.DataFrame) -> tuple["pd.Series[float]", "pd.Series[float]"]:
    """x and y in thousands, named with their units so that pictures can label their axes."""
    return (
        (houses["sqft_living"] / 1000).rename("size (1,000 sq ft)"),
        (houses["price"] / 1000).rename("price ($1,000)"),
    )
