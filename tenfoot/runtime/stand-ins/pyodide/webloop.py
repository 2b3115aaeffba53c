"""No event loop is needed: every request is answered in one call."""

# A snapshot is refused unless Pyodide's table of JavaScript objects begins as the real module leaves it.
from pyodide_js._api import scheduleCallback  # type: ignore[import-not-found]  # noqa: F401


def _initialize_event_loop() -> None:
    pass
