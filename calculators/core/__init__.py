"""Private: tables, inputs and answers, with no rules of their own."""

__all__: list[str] = []
