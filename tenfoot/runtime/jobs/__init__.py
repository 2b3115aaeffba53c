"""Scripts that run inside Pyodide at build time, and are never imported here."""
