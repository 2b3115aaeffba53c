"""`tenfoot serve`, on loopback."""

import re
import socket
import subprocess
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.browser.driving import headline, visit
from tests.building import (
    command,
    copy_project,
    edit,
    environment,
    free_port,
    page_addresses,
    tenfoot,
)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    project, port = copy_project(tmp_path_factory.mktemp("served")), free_port()
    (project / "house-rules.toml").write_text("# None yet.")
    serve, variables = command("serve", "--port", port), environment(project, TENFOOT_RULES="")
    with subprocess.Popen(
        serve, env=variables, cwd=project, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            assert any("Serving on" in line for line in server.stderr)
            yield project, f"http://127.0.0.1:{port}/"
        finally:
            server.terminate()


def fetch(address):
    with urlopen(address) as response:
        return response.read().decode()


def body(html):
    """Less the scripts at its end, where the server adds its own."""
    return re.search(r"(?s)<body.*</footer>", html)[0]


def differences(site, root):
    built = {each: (site / each / "index.html").read_text("utf-8") for each in page_addresses()}
    pages = [each for each, html in built.items() if body(html) != body(fetch(root + each))]
    same_index = fetch(f"{root}search.json") == (site / "search.json").read_text("utf-8")
    return pages if same_index else [*pages, "search.json"]


def test_the_served_site_is_the_built_one(served, site):
    assert differences(site, served[1]) == []


def test_a_changed_figure_shows_without_a_restart(served, site, phone):
    project, root = served
    page = phone(service_workers="allow")
    visit(page, f"{root}odnd/parry/")
    expect(headline(page)).to_contain_text("Needs 14+")
    edit(project / "house-rules.toml", "# None yet.", "odnd.parry.penalty = 6")
    expect(page.locator("#parrying + p")).to_contain_text("−6", timeout=120_000)
    page.locator("[name=needs]").fill("5")
    expect(headline(page)).to_contain_text("Needs 11+")
    assert page.evaluate("navigator.serviceWorker.getRegistrations()") == []
    page.goto(f"{root}glossary/?q=parry")
    expect(page.locator("[data-search-result]").first).to_contain_text("−6")

    edit(project / "house-rules.toml", "odnd.parry.penalty = 6", "")
    expect(page.locator("[data-search-result]").first).to_contain_text("−4", timeout=120_000)
    assert differences(site, root) == []


def test_a_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = tenfoot("serve", "--port", taken.getsockname()[1])
    assert done.returncode
    assert done.stderr.count("\n") == 1
    assert "choose another" in done.stderr
