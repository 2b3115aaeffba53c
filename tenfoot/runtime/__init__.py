"""Packs the Python that runs in the browser."""
