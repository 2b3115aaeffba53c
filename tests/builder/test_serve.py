"""`tenfoot serve`, on loopback."""

import socket
import subprocess

from playwright.sync_api import expect

from tests.browser.driving import headline, visit
from tests.building import command, copy_project, edit, environment, free_port, tenfoot


def test_a_changed_figure_shows_without_a_restart(tmp_path, phone):
    project, port = copy_project(tmp_path), free_port()
    page = phone(service_workers="allow")
    serve = command("serve", "--port", port)
    with subprocess.Popen(
        serve, env=environment(project), cwd=project, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert any("Serving on" in line for line in server.stderr)
            visit(page, f"http://127.0.0.1:{port}/odnd/parry/")
            expect(headline(page)).to_contain_text("Needs 14+")
            edit(project / "calculators/odnd/parry.py", "PENALTY = 4", "PENALTY = 6")
            expect(page.locator("#parrying + p")).to_contain_text("−6", timeout=120_000)
            page.locator("[name=needs]").fill("5")
            expect(headline(page)).to_contain_text("Needs 11+")
            assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
            page.goto(f"http://127.0.0.1:{port}/glossary/?q=parry")
            expect(page.locator("[data-search-result]").first).to_contain_text("−6")
        finally:
            server.terminate()


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = tenfoot("serve", "--port", taken.getsockname()[1])
    assert done.returncode
    assert done.stderr.count("\n") == 1
    assert "choose another" in done.stderr
