"""Exact hierarchical clustering, from a spreadsheet to an answer."""
