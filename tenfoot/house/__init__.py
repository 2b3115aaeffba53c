"""The house-rules file: reading it, listing its keys, and marking what it changes."""
