"""Start-up makes many objects and little garbage, so collect less often."""

import gc

gc.set_threshold(100_000)
