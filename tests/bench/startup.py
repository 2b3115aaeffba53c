"""From opening a page to its first live answer, beside a bare start of stock Pyodide."""

import time
from collections import Counter
from statistics import median
from tempfile import TemporaryDirectory

from tests.browser.chromium import PHONE, find

RUNS = 7
PAGE = "odnd/attacks/?calc=odnd.to-hit&ac=5"  # The calculator with the most to import.
SLOW_BITS_A_SECOND, SLOW_LATENCY = 1_600_000, 0.15
STOCK_PAGE = b"""<!doctype html><body><script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
document.body.dataset.state = "ready";
</script>"""
STOPWATCH = """window.answered = new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector("[data-state=ready]")) resolve(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-state"] }));"""


def visit(playwright, profile, address, stay=False):
    """Seconds to the answer, in a browser started for the purpose."""
    browser = playwright.chromium.launch_persistent_context(
        profile, executable_path=find(playwright.chromium), **PHONE
    )
    page = browser.pages[0]
    page.add_init_script(STOPWATCH)
    time.sleep(1)  # Let the browser finish starting.
    page.goto(address, wait_until="commit")
    seconds = page.evaluate("answered") / 1000
    if stay:
        page.wait_for_selector("html[data-offline=ready]", timeout=120_000)
    browser.close()
    return seconds


def report(playwright, host, url):
    stock, cold, back = [], [], []
    for _ in range(RUNS):
        with TemporaryDirectory() as one, TemporaryDirectory() as other:
            stock.append(visit(playwright, one, f"{host.origin}/stock/"))
            host.log.clear()
            cold.append(visit(playwright, other, url + PAGE, stay=True))
            sent = list(host.log)
            back.append(visit(playwright, other, url + PAGE))
    host.bytes_a_second, host.latency = SLOW_BITS_A_SECOND / 8, SLOW_LATENCY
    with TemporaryDirectory() as profile:
        slow = visit(playwright, profile, url + PAGE)
    host.bytes_a_second, host.latency = None, 0
    twice = [path for path, count in Counter(path for path, _ in sent).items() if count > 1]

    print(f"Start-up (median of {RUNS})")
    print(f"  Stock loadPyodide()       {median(stock):6.2f} s")
    print(f"  Cold first answer         {median(cold):6.2f} s")
    print(f"  Ratio                     {median(cold) / median(stock):6.2f}    (goal: 0.50)")
    print(f"  Return visit              {median(back):6.2f} s")
    print(f"  Cold at {SLOW_BITS_A_SECOND / 1e6} Mbit/s, once  {slow:6.2f} s")
    print(f"  First visit, gzipped      {sum(size for _, size in sent) / 1e6:6.2f} MB (goal: 5.0)")
    print(f"  Sent twice                {', '.join(twice) or 'nothing'}")
