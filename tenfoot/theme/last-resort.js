// Inline in every page, for when the modules themselves cannot be loaded.
/* exported scriptsFailed */
function scriptsFailed() {
  for (const box of document.querySelectorAll("[data-calculator], [data-tool]")) {
    box.setAttribute("data-state", "error");
    for (const cause of box.querySelectorAll("[data-cause]")) {
      cause.textContent = "The scripts did not load: no signal, or the host sent the wrong type.";
    }
    box.querySelector("[data-do=retry]")?.addEventListener("click", () => location.reload());
  }
}
