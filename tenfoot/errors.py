"""The error that the builder explains in one line."""

from mkdocs.exceptions import PluginError


class BuildError(PluginError):
    """Something the referee can put right."""
