// Conveniences on top of pages that work without them: typing, copying, saving and keys.
"use strict";

const byId = (id) => document.getElementById(id);
let toastTimer;

function say(message) {
  const toast = byId("toast");
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), 4000);
}

const sayFailed = () => say(byId("toast").dataset.failed);

// htmx hears "typed" only for finished text, never for an input method's candidates.
function onTyping(event) {
  const { target } = event;
  if (event.isComposing || !target.form) return;
  target.form.dispatchEvent(new Event(target.matches("select") ? "picked" : "typed"));
}

async function copy(text) {
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(text);
  } else {
    // A site served over plain HTTP, as in a classroom, has no clipboard API.
    const supply = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply, { once: true });
    if (!document.execCommand("copy")) throw new Error("The browser refused to copy.");
  }
  say(`${byId("toast").dataset.copied} ${text}`);
}

// The server fills the gaps. Where it has not yet seen the last keys, ask it before copying.
async function copyWritten(id) {
  const form = byId("composer");
  const typed = new FormData(form).getAll("gap").join("\n").trimEnd();
  let page = document;
  if (typed !== byId("written").firstElementChild.dataset.typed.trimEnd()) {
    const reply = await post(form, new FormData(form), { "HX-Request": "true" });
    page = new DOMParser().parseFromString(await reply.text(), "text/html");
  }
  await copy(page.getElementById(id).textContent);
}

function post(form, fields, headers) {
  return fetch(form.action, { method: "POST", body: new URLSearchParams(fields), headers });
}

async function save(form, button) {
  const reply = await post(form, new FormData(form, button), { Accept: "text/plain" });
  if (reply.status === 409) return say(await reply.text());
  if (!reply.ok) return sayFailed();
  // The page of a list holds its link and exports, which have now changed.
  if (document.querySelector("[data-own-list]")) return location.reload();
  const isSaved = button.name === "add";
  button.name = isSaved ? "remove" : "add";
  button.textContent = isSaved ? form.dataset.saved : form.dataset.save;
}

// Each save answers with the whole list as a cookie, so two must never be under way at once.
let saving = Promise.resolve();

function onSubmit(event) {
  const { target: form, submitter: button } = event;
  if (form.id === "saving") {
    event.preventDefault();
    saving = saving.then(() => save(form, button)).catch(sayFailed);
  } else if (form.id === "composer") {
    event.preventDefault();
    copyWritten(button.dataset.copyFrom).catch(sayFailed);
  }
}

function onClick({ target }) {
  if (target.matches("[data-copy]")) copy(target.dataset.copy).catch(sayFailed);
  if (target.matches("[data-print]")) print();
}

function onKey(event) {
  const { target, key } = event;
  // Safari ends a composition before it sends the last key, which then has the code 229.
  const isComposing = event.isComposing || event.keyCode === 229;
  if (isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
  const row = target.closest(".row");
  const headword = (each) => each?.querySelector(".headword");
  let next;
  if (key === "/" && !target.matches("input:not([type=checkbox]), textarea, select")) {
    next = byId("q");
    next.select();
  } else if (key === "ArrowDown" && (row || target.id === "q")) {
    next = headword(row ? row.nextElementSibling : document.querySelector(".row"));
  } else if (key === "ArrowUp" && row) {
    next = headword(row.previousElementSibling) ?? byId("q");
  } else if (row && (key === "c" || key === "s")) {
    row.querySelector(key === "c" ? ".copy" : ".save").click();
  }
  if (next) {
    event.preventDefault();
    next.focus();
  }
}

document.addEventListener("input", onTyping);
document.addEventListener("compositionend", onTyping);
document.addEventListener("submit", onSubmit);
document.addEventListener("click", onClick);
document.addEventListener("keydown", onKey);
document.addEventListener("htmx:responseError", sayFailed);
document.addEventListener("htmx:sendError", sayFailed);
// Empty filters would only clutter the address.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb !== "get") return;
  for (const [name, value] of [...detail.formData]) if (!value) detail.formData.delete(name);
});
