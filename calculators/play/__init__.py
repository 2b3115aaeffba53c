"""Private: the round tracker and the retainer roster, as (state, action) -> state."""

__all__: list[str] = []
