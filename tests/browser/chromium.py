"""Finds and starts Chromium. Run as a script, it installs one where it may."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}


def find(chromium):
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    found = [*filter(None, map(shutil.which, names)), chromium.executable_path]
    return found[0] if Path(found[0]).exists() else None


def launch(playwright, *flags):
    return playwright.chromium.launch(executable_path=find(playwright.chromium), args=list(flags))


def install():
    with sync_playwright() as playwright:
        commands = [f"'{sys.executable}' -m playwright install chromium"]
        if shutil.which("apt-get") and os.geteuid() == 0:
            commands.insert(0, "apt-get update -q && apt-get install -qy chromium")
        for command in commands:
            if not find(playwright.chromium):
                subprocess.run(command, shell=True, check=False)
        if not find(playwright.chromium):
            sys.exit(
                "Chromium is missing: install it (apt install chromium), or set CHROMIUM to it."
            )


if __name__ == "__main__":
    install()
