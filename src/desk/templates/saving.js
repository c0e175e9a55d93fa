// Sends changes to the desk one at a time, and says what became of each.
import { boxesOf, isEdited, redraw } from "./redraw.js";

const status = document.getElementById("status");
let queue = Promise.resolve();
let waiting = 0;
let unanswered = 0;
let fading;

export const isBusy = () => waiting > 0;
export const hasUnsaved = () => unanswered > 0 || [...document.querySelectorAll("form[action=save]")].some(isEdited);

// A refusal stays until something else is said.
export function say(message, isRefusal = false) {
  status.textContent = message;
  status.className = isRefusal ? "refused" : "";
  clearTimeout(fading);
  if (!isRefusal) fading = setTimeout(() => (status.textContent = ""), 4000);
}

export function inTurn(job) {
  waiting += 1;
  document.body.ariaBusy = "true";
  queue = queue
    .then(job)
    .catch(() => say("The desk does not answer, so this may not be saved. Run playgrade review again.", true))
    .finally(() => {
      waiting -= 1;
      document.body.ariaBusy = String(isBusy());
    });
}

// Leaves the page once every change has been answered, unless one was refused.
export function go(address, message) {
  inTurn(() => {
    if ([...document.querySelectorAll("form[data-refused]")].some(isEdited)) {
      return say("A box is not saved. Correct it and press Enter, or press Esc in it to drop it.", true);
    }
    if (message) sessionStorage.setItem("said", message);
    location.assign(address);
  });
}

export function save(form, button) {
  // A button's fields are those of the moment of the click. A box is read at its turn, after earlier answers.
  const savesItself = form.hasAttribute("data-saves-itself");
  const clicked = fieldsOf(form, button);
  unanswered += 1;
  const send = async () => {
    // Only Enter sends again what was refused, so leaving a box never replaces another person's mark.
    if (savesItself && (!isEdited(form) || (!button && form.hasAttribute("data-refused")))) return;
    const fields = savesItself ? fieldsOf(form) : clicked;
    if (form.dataset.slow) say(form.dataset.slow);
    const action = form.getAttribute("action");
    const reply = await fetch(action, { method: "POST", body: fields, keepalive: `${fields}`.length < 30000 });
    const answer = await reply.text();
    form.toggleAttribute("data-refused", !reply.ok);
    if (!reply.ok) return refuse(form, reply.status, answer);
    const message = `${action === "undo" ? "Undone." : "Saved."} ${answer}`;
    if (form.hasAttribute("data-reloads")) return go(location.pathname + location.search, message);

    for (const box of boxesOf(form)) {
      if (savesItself) box.defaultValue = fields.get(box.name);
      else if (box.value === fields.get(box.name)) box.value = box.defaultValue;
    }
    say(message);
    await redraw(form);
    const next = document.querySelector("a[rel=next]");
    if (form.hasAttribute("data-advance") && next && !document.querySelector(".question")) go(next.href, message);
  };
  inTurn(() => send().finally(() => (unanswered -= 1)));
}

function fieldsOf(form, button) {
  const fields = new URLSearchParams(new FormData(form, button));
  for (const box of document.getElementById(button?.dataset.with)?.querySelectorAll("input") ?? []) {
    fields.append(box.name, box.value);
  }
  return fields;
}

async function refuse(form, code, why) {
  if (isEdited(form) && document.activeElement === document.body) boxesOf(form)[0].focus();
  if (code !== 409) return say(`Not saved: ${why}`, true);
  await redraw(form);
  say(`Not saved: ${why}. The page shows it now. To replace it, save again.`, true);
}

// Sends the file that was chosen. `use` gets the desk's answer.
export function sendFile(chooser, use) {
  const [file] = chooser.files;
  if (!file) return;
  inTurn(async () => {
    const address = `${chooser.dataset.send}?file=${encodeURIComponent(file.name)}`;
    const headers = { "Content-Type": "application/octet-stream" };
    const reply = await fetch(address, { method: "POST", headers, body: file });
    chooser.value = "";
    const answer = await reply.text();
    if (reply.ok) await use(answer);
    else say(`Not read: ${answer}`, true);
  });
}
