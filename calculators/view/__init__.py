"""Private: HTML for tables, forms, answers and tools, at build time and in the browser."""

__all__: list[str] = []
