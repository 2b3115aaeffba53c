"""Private: the OD&D house rules, one file a topic."""

__all__: list[str] = []
