"""Conway's Game of Life and its relatives: fast engines with nothing to choose, analysis and soup search."""

from life._core import Analysis, Animation, Census, Object, Pattern, Universe, load, random, search

__all__ = ["Analysis", "Animation", "Census", "Object", "Pattern", "Universe", "load", "random", "search"]
