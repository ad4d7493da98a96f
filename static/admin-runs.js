// A collection's page works without this: it adds dropping, folders, large uploads and live stages.

const FILES_A_REQUEST = 50;
const BYTES_A_REQUEST = 30e6;

async function* filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    yield [entry.fullPath.slice(1), file];
    return;
  }
  const reader = entry.createReader();
  for (;;) {
    const children = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!children.length) return;
    for (const child of children) if (!child.name.startsWith(".")) yield* filesIn(child);
  }
}

function firstPart(chosen) {
  const part = [];
  let bytes = 0;
  for (const item of chosen) {
    bytes += item[1].size;
    if (part.length === FILES_A_REQUEST || (part.length && bytes > BYTES_A_REQUEST)) break;
    part.push(item);
  }
  return part;
}

function enhance(form) {
  const zone = form.querySelector(".shelf-drop");
  const summary = form.querySelector(".shelf-chosen");
  const problem = form.querySelector(".shelf-error");
  const upload = form.querySelector(".shelf-upload");
  const button = form.querySelector("[value=mine]");
  const largest = Number(form.dataset.largestFile);
  let chosen = []; // [path, file]
  let url = location.pathname; // A new collection's own, once the first part has made it.

  function complain(message) {
    problem.textContent = message;
    problem.hidden = !message;
  }

  function show() {
    const megabytes = chosen.reduce((sum, [, file]) => sum + file.size, 0) / 1e6;
    const what = chosen.length === 1 ? chosen[0][0] : `${chosen.length.toLocaleString("en")} files`;
    summary.hidden = !chosen.length;
    summary.firstElementChild.textContent = `${what} (${megabytes.toFixed(1)} MB), ready to mine.`;
  }

  function choose(items) {
    const large = items.filter(([, file]) => file.size > largest).map(([path]) => path);
    const advice = `over ${largest / 1e6} MB. Unpack an archive that large, and drop its folder.`;
    complain(large.length ? `Left out ${large.join(", ")}: ${advice}` : "");
    chosen = chosen.concat(items.filter(([, file]) => file.size <= largest));
    show();
  }

  async function send(action, part) {
    const body = new FormData(form);
    body.delete("files");
    body.set("action", action);
    for (const [path, file] of part) {
      body.append("path", path);
      body.append("files", file);
    }
    const failed = "The upload stopped. Check the connection and that you are signed in, " +
      "then press Mine to go on.";
    const answer = await fetch(url, { method: "POST", body, headers: { Accept: "application/json" } })
      .then((response) => response.json())
      .catch(() => ({ error: failed }));
    url = answer.url ?? url;
    if (answer.error) throw new Error(answer.error);
  }

  zone.classList.add("is-scripted");
  form.querySelector("[data-needs-script]").hidden = false;
  summary.lastElementChild.addEventListener("click", () => {
    chosen = [];
    show();
  });
  zone.addEventListener("change", ({ target }) => {
    choose([...target.files].map((file) => [file.webkitRelativePath || file.name, file]));
    target.value = "";
  });
  // The whole page takes a drop: beside the box, the browser would open the PDF instead.
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("is-over");
  });
  addEventListener("dragleave", () => zone.classList.remove("is-over"));
  addEventListener("drop", async (event) => {
    event.preventDefault();
    zone.classList.remove("is-over");
    const dropped = [...event.dataTransfer.items]
      .filter((item) => item.kind === "file")
      .map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    const found = [];
    try {
      for (const [entry, file] of dropped) {
        if (!entry) found.push([file.name, file]);
        else for await (const item of filesIn(entry)) found.push(item);
      }
      choose(found);
    } catch {
      complain("The browser could not read what you dropped. Use the buttons instead.");
    }
  });

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const bar = upload.querySelector("progress");
    const warn = (leaving) => leaving.preventDefault();
    complain("");
    button.disabled = true;
    upload.hidden = !chosen.length;
    bar.max = chosen.length || 1;
    bar.removeAttribute("value");
    addEventListener("beforeunload", warn);
    try {
      while (chosen.length) {
        const part = firstPart(chosen);
        await send("keep", part);
        chosen = chosen.slice(part.length);
        bar.value += part.length;
      }
      await send("mine", []);
      removeEventListener("beforeunload", warn);
      location.assign(url);
    } catch (error) {
      removeEventListener("beforeunload", warn);
      complain(error.message);
      button.disabled = false;
      upload.hidden = true;
      show();
    }
  });
}

// Only parts that changed are replaced, so that chosen files and the keyboard's focus stay.
function withoutToken(part) {
  return part.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");
}

async function followRun() {
  while (document.querySelector("[data-active]")) {
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const html = await fetch(location.pathname).then((response) => response.text()).catch(() => "");
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const fresh of page.querySelectorAll("[data-live]")) {
      const shown = document.getElementById(fresh.id);
      if (withoutToken(shown) === withoutToken(fresh)) continue;
      shown.toggleAttribute("data-active", fresh.hasAttribute("data-active"));
      shown.replaceChildren(...fresh.childNodes);
    }
  }
}

enhance(document.querySelector(".shelf-papers"));
document.addEventListener("focusin", ({ target }) => {
  if (target.matches(".shelf-class-link")) target.select();
});
followRun();
