"""From opening a page to its first live answer, beside a bare start of stock Pyodide."""

import time
from collections import Counter
from statistics import median
from tempfile import TemporaryDirectory

from tests.browser import snapshots
from tests.browser.chromium import PHONE, find
from tests.browser.driving import add, go, next_step, until

RUNS = 7
PAGE = "odnd/attacks/?calc=odnd.to-hit&ac=5"  # The calculator with the most to import.
TRACKER = "play/tracker/"
SLOW_BITS_A_SECOND, SLOW_LATENCY = 1_600_000, 0.15
STOCK_PAGE = b"""<!doctype html><body><script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
document.body.dataset.state = "ready";
</script>"""
STOPWATCH = """window.answered = new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector("[data-state=ready]")) resolve(performance.now());
}).observe(document, { subtree: true, attributeFilter: ["data-state"] }));"""


def settle_in(page):
    """Stay until the site and its snapshot are on the device, and leave a fight to come back to."""
    until(page, f"document.documentElement.dataset.offline && {snapshots.IS_STORED}")
    go(page, TRACKER)
    add(page, *(f"{name} F4 AC 2 hp 27, sword 1d8" for name in ("Aldric", "Bran", "Cara", "Dunn")))
    add(page, "8 orcs AC 6 HD 1 D 1-8", side="foe")
    next_step(page, 2)


def visit(playwright, profile, address, then=None):
    """Seconds to the answer, in a browser started for the purpose."""
    browser = playwright.chromium.launch_persistent_context(
        profile, executable_path=find(playwright.chromium), **PHONE
    )
    page = browser.pages[0]
    page.add_init_script(STOPWATCH)
    time.sleep(1)  # Let the browser finish starting.
    page.goto(address, wait_until="commit")
    seconds = page.evaluate("answered") / 1000
    if then:
        then(page)
    browser.close()
    return seconds


def report(playwright, host, url):
    stock, cold, back, tracker = [], [], [], []
    for _ in range(RUNS):
        with TemporaryDirectory() as one, TemporaryDirectory() as other:
            stock.append(visit(playwright, one, f"{host.origin}/stock/"))
            host.log.clear()
            cold.append(visit(playwright, other, url + PAGE, settle_in))
            sent = list(host.log)
            back.append(visit(playwright, other, url + PAGE))
            tracker.append(visit(playwright, other, url + TRACKER))
    host.bytes_a_second, host.latency = SLOW_BITS_A_SECOND / 8, SLOW_LATENCY
    with TemporaryDirectory() as profile:
        slow = visit(playwright, profile, url + PAGE)
    host.bytes_a_second, host.latency = None, 0
    twice = [path for path, count in Counter(path for path, _ in sent).items() if count > 1]

    print(f"Start-up (median of {RUNS}, and its share of a stock start)")
    print(f"  Stock loadPyodide()       {median(stock):6.2f} s")
    for name, times, goal in (
        ("First visit", cold, 0.50),
        ("Return to a calculator", back, 0.27),
        ("Return to the tracker", tracker, 0.30),
    ):
        share = median(times) / median(stock)
        print(f"  {name:26}{median(times):6.2f} s  {share:5.2f} (goal: {goal:.2f})")
    print(f"  Cold at {SLOW_BITS_A_SECOND / 1e6} Mbit/s, once  {slow:6.2f} s")
    print(f"  First visit, gzipped      {sum(size for _, size in sent) / 1e6:6.2f} MB (goal: 4.5)")
    print(f"  Sent twice                {', '.join(twice) or 'nothing'}")
