// The review queue's keys. Each presses the control that names it in aria-keyshortcuts.
const form = document.getElementById("review");
const functions = document.getElementById("id_function");
let sent = false;

// A second key press before the next entry arrives would judge the same entry twice.
form.addEventListener("submit", (event) => {
  if (sent) event.preventDefault();
  sent = true;
});
window.addEventListener("pageshow", () => (sent = false));

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  // In the list of functions, letters choose a function. Escape leaves it.
  if (event.target === functions) {
    if (event.key === "Escape") functions.blur();
    return;
  }
  // The physical key serves when the layout is not Latin or an input method is on.
  const key = /^[a-z0-9]$/i.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, "");
  const control = form.querySelector(`[aria-keyshortcuts="${key.toLowerCase()}"]`);
  if (control) control.click();
  else if (key.toLowerCase() === "f" && functions) functions.focus();
  else return;
  event.preventDefault();
});
