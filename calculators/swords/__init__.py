"""Private: the Swords & Spells sequence, one file a topic."""

__all__: list[str] = []
