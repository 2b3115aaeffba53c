"""The wheel, in a clean environment and away from the checkout."""

import subprocess
import sys

from playwright.sync_api import expect

from tests.browser.driving import value, visit
from tests.building import PROJECT, SUBPATH

SCRIPT = """from calculators import Answer, calculate
answer: Answer = calculate("adnd.to-hit", {"thac0": 20, "ac": "5"})
print(answer.values["needs"], answer.headline.upper())
"""


def test_the_wheel_builds_a_site_that_answers(tmp_path, page, host, url):
    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run(sys.executable, "-m", "build", "--outdir", "dist", PROJECT)
    run(sys.executable, "-m", "venv", "clean")
    python, tenfoot = tmp_path / "clean/bin/python", tmp_path / "clean/bin/tenfoot"
    run(python, "-m", "pip", "install", "--quiet", *tmp_path.glob("dist/*.whl"))
    assert run(tenfoot, "--version").startswith("tenfoot, version ")
    assert "serve" in run(tenfoot, "--help")
    (tmp_path / "script.py").write_text(SCRIPT)
    assert run(python, "script.py") == "15 NEEDS 15+ · 30%\n"
    run(sys.executable, "-m", "mypy", "--strict", "--python-executable", python, "script.py")

    run(tenfoot, "build", "public", "--site-url", url)
    host.folders[SUBPATH] = tmp_path / "public"
    visit(page, "adnd/to-hit/?calc=adnd.to-hit&ac=5")
    expect(value(page, "needs")).to_have_text("15")
