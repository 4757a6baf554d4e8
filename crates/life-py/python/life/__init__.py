"""Conway's Game of Life and its relatives: fast engines with nothing to choose, analysis and soup search."""

from life._core import (
    Analysis,
    Animation,
    CatalogEntry,
    Census,
    Object,
    Pattern,
    Rule,
    Universe,
    catalog,
    load,
    random,
    search,
)

__all__ = [
    "Analysis",
    "Animation",
    "CatalogEntry",
    "Census",
    "Object",
    "Pattern",
    "Rule",
    "Universe",
    "catalog",
    "load",
    "random",
    "search",
]
