"""`importlib.abc` imports this for deprecated names, and with it tempfile, shutil and pathlib."""

abc = None
