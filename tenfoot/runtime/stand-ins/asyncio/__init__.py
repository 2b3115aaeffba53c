"""Pyodide's core looks up one name here as it starts. The calculators await nothing."""


def get_event_loop() -> None:
    raise RuntimeError("Tenfoot's runtime leaves out asyncio.")
