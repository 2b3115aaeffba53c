"""Private: AD&D 1e, one file a topic."""

__all__: list[str] = []
