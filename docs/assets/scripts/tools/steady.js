// Keeps things from moving under a finger, and what matters next in view.

const BOUNCE_PX = 12;

/**
 * @param {HTMLElement} box
 * @param {AbortSignal} signal Aborted when the page is left.
 */
export function holdSteady(box, signal) {
  const bar = /** @type {HTMLElement} */ (box.querySelector(".bar"));
  /** @type {Element | null} */
  let touched = null;
  let released = Promise.resolve();
  let inView = "";

  // Not through a custom property, a change of which would restyle the whole page.
  const { style } = /** @type {HTMLElement} */ (box.closest(".md-container") ?? box);
  const page = document.documentElement.style;
  const leaveRoom = (height = "") => (style.paddingBottom = page.scrollPaddingBottom = height);
  const fitBar = () => leaveRoom(`${bar.offsetHeight}px`);
  const sizes = new ResizeObserver(fitBar);
  sizes.observe(bar);
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    leaveRoom();
  });

  // Pressing a button leaves a box, whose answer could move that button before the press ends.
  box.addEventListener("mousedown", ({ target }) => {
    if (!(/** @type {Element} */ (target).closest("button"))) return;
    released = new Promise((resolve) => {
      addEventListener("mouseup", () => setTimeout(resolve), { once: true });
      setTimeout(resolve, 600);
    });
  });
  for (const type of ["click", "change"]) {
    box.addEventListener(type, ({ target }) => (touched = /** @type {Element} */ (target)), true);
  }

  /** @param {Element | null} had The focus before the redraw. */
  function keepFocus(had) {
    if (!had || had.isConnected || document.activeElement !== document.body) return;
    const next = box.querySelector(".panel button, .row:has(.open) .who") ?? bar.querySelector(".next");
    /** @type {HTMLElement | null} */ (next)?.focus({ preventScroll: true });
  }

  return {
    released: () => released,

    /**
     * @param {() => void} draw
     * @param {{toTop: boolean, inView: string}} wanted
     */
    around(draw, wanted) {
      const anchors = touched && !bar.contains(touched) ? [touched, touched.closest(".row")] : [];
      const tops = anchors.map((each) => each?.getBoundingClientRect().top ?? 0);
      const had = box.contains(document.activeElement) ? document.activeElement : null;
      touched = null;
      draw();
      if (!bar.isConnected) return;
      fitBar();
      keepFocus(had);
      const at = anchors.findIndex((each) => each?.isConnected);
      if (wanted.toTop) box.scrollIntoView();
      else if (at >= 0) scrollBy(0, (anchors[at]?.getBoundingClientRect().top ?? 0) - tops[at]);
      if (wanted.toTop || wanted.inView !== inView) {
        document.getElementById(wanted.inView)?.scrollIntoView({ block: "nearest" });
      }
      inView = wanted.inView;
    },
  };
}

/**
 * The bar's buttons change with each tap, so a finger that bounces must not press the new one.
 * @returns {(event: MouseEvent, button: HTMLElement) => boolean} Whether the tap was meant.
 */
export function watchDoubleTaps() {
  /** @type {{x: number, y: number, action?: string} | null} */
  let first = null;
  return ({ detail, x, y }, button) => {
    const { action } = button.dataset;
    const bounced = first && detail > 1 && Math.hypot(x - first.x, y - first.y) < BOUNCE_PX;
    if (bounced && action !== first?.action) return false;
    first = button.closest(".moves") && { x, y, action };
    return true;
  };
}
