"""One build of the site, hosted on a subpath, and phones to visit it with."""

import pytest

from tests.browser.host import Host
from tests.building import PROJECT, SUBPATH, build, copy_project, edit

SLOW_FOLDERS = ("browser", "builder", "runtime")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that start a browser, a build or Pyodide are thorough, unless they try the main job."""
    for item in items:
        if item.path.parent.name in SLOW_FOLDERS and not item.get_closest_marker("main_job"):
            item.add_marker("thorough")


@pytest.fixture(scope="session")
def server():
    with Host() as running:
        yield running


@pytest.fixture(scope="session")
def url(server):
    return server.origin + SUBPATH


@pytest.fixture(scope="session")
def site(tmp_path_factory, url):
    return build(tmp_path_factory.mktemp("site"), url)


@pytest.fixture(scope="session")
def house_ruled_site(tmp_path_factory, url):
    """The same site by `house/rules.toml`, where an attack from behind gets +7."""
    rules = str(PROJECT / "tests/house/rules.toml")
    return build(tmp_path_factory.mktemp("house-rules"), url, TENFOOT_RULES=rules)


@pytest.fixture(scope="session")
def reworded_site(tmp_path_factory, url):
    project = copy_project(tmp_path_factory.mktemp("reworded"))
    edit(project / "docs/index.md", "## Look it up", "## Look it up at leisure")
    return build(project / "site", url, project)


@pytest.fixture
def host(server, site):
    server.reset({SUBPATH: site})
    yield server
    server.reset({SUBPATH: site})


@pytest.fixture(scope="session")
def browser():
    # Imported here, since the runtime tests also run where there is no Playwright.
    from playwright.sync_api import expect, sync_playwright

    from tests.browser.chromium import launch

    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def phone(browser, host, url):
    """Makes pages in fresh profiles. Service workers are off unless a test asks for them."""
    from tests.browser.chromium import PHONE

    contexts, crashes = [], []

    def make(**options):
        settings = PHONE | {"base_url": url, "service_workers": "block"} | options
        contexts.append(browser.new_context(**settings))
        contexts[-1].on("weberror", lambda error: crashes.append(str(error.error)))
        return contexts[-1].new_page()

    make.crashes = crashes
    yield make
    for context in contexts:
        context.close()
    assert not crashes


@pytest.fixture
def page(phone):
    return phone()
