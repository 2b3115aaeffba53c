// Inline in every page: what cannot wait for the modules, or must work without them.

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
