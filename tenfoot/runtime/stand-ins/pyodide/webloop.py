"""No event loop is needed: every request is answered in one call."""


def _initialize_event_loop() -> None:
    pass
