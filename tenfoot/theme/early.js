// Inline in every page: what cannot wait for the modules, or must work without them.
/* exported scriptsFailed */
function scriptsFailed() {
  for (const box of document.querySelectorAll("[data-calculator], [data-tool]")) {
    box.setAttribute("data-state", "error");
    for (const cause of box.querySelectorAll("[data-cause]")) {
      cause.textContent = "The scripts did not load: no signal, or the host sent the wrong type.";
    }
    box.querySelector("[data-do=retry]")?.addEventListener("click", async () => {
      // A bad copy may be in the browser's cache.
      const scripts = performance.getEntriesByType("resource").filter(({ name }) => /\.js$/.test(name));
      await Promise.allSettled(scripts.map(({ name }) => fetch(name, { cache: "reload" })));
      location.reload();
    });
  }
}

// A name added before the tool has loaded waits for it, rather than reloading the page.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLElement} */ (event.target);
  if (event.defaultPrevented || !form.closest("article")) return;
  event.preventDefault();
  form.dataset.submitted = "";
});

// Enter sends a tool's box of lines, even before the tool has loaded. Shift and Enter begins a new line.
addEventListener("keydown", (event) => {
  const box = event.target;
  if (!(box instanceof HTMLTextAreaElement) || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  if (!box.closest(".tool")) return;
  event.preventDefault();
  if (box.form) box.form.requestSubmit();
  else box.blur();
});

// Listeners on the window run in the order they were added: hold a place ahead of Material's.
window.onpopstate = () => {};
