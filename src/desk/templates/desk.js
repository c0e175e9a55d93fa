// What keys, clicks and forms do. The pages say which element wants what, in data- attributes.
import { play, showEnd, step } from "./games.js";
import { isEdited, redraw } from "./redraw.js";
import { go, hasUnsaved, inTurn, isBusy, save, say, sendFile } from "./saving.js";

const on = (event, handle) => document.addEventListener(event, handle, true);

on("submit", (event) => {
  const form = event.target;
  event.preventDefault();
  if (form.hasAttribute("data-shows")) show(new URLSearchParams(new FormData(form)));
  else if (form.getAttribute("action") === "play") play(form);
  else save(form, event.submitter);
  // Enter in a box hands the keys back. Tab goes on from where it was.
  if (form.getAttribute("action") === "save" && document.activeElement.matches("input")) document.activeElement.blur();
});

// A box is saved when it is left, but not when the whole window is.
on("focusout", ({ target, relatedTarget }) => {
  const form = target.closest("form[data-saves-itself]");
  if (form && isEdited(form) && !form.contains(relatedTarget) && document.activeElement !== target) save(form);
});

on("change", ({ target }) => {
  if (target.dataset.send === "export") sendFile(target, (key) => show(new URLSearchParams({ export: key })));
  if (target.dataset.send === "sheet") sendFile(target, (said) => redraw().then(() => say(`Read: ${said}`)));
  if (target.form?.hasAttribute("data-shows")) target.form.requestSubmit();
});

function show(fields) {
  history.replaceState(null, "", `?${fields}`);
  inTurn(() => redraw());
}

on("click", (event) => {
  const { target } = event;
  const link = target.closest("a[href]:not([download], [href^='#'])");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    go(link.href);
  }
  const stepper = target.closest("[data-step]");
  if (stepper) step(stepper);

  const comment = document.getElementById("comment")?.elements;
  const line = target.closest("#source li, .excerpt li");
  if (line && getSelection().isCollapsed) {
    comment.value.value = line.dataset.line ?? line.id.replace("line-", "");
    comment.reason.focus();
  }
  if (target.matches("[data-reuse]")) {
    comment.reason.value = target.textContent;
    comment.reason.focus();
  }
});

on("keydown", (event) => {
  const { target, key } = event;
  if (target.matches("input:not([type=checkbox], [type=file]), select")) {
    if (key === "Escape") leave(target);
    return;
  }
  if (event.metaKey || event.ctrlKey !== event.altKey) return;
  const wanted = [...document.querySelectorAll("[data-key]")].find(
    (element) => element.dataset.key.split(" ").includes(key) && element.checkVisibility(),
  );
  if (!wanted) return;
  event.preventDefault();
  // A key that is held down or pressed twice must not mark the next student unseen.
  if (wanted.closest("form") && wanted.matches("button") && (event.repeat || isBusy())) return;
  if (wanted.matches("input:not([type=file])")) {
    wanted.focus();
    wanted.select();
  } else {
    wanted.click();
  }
});

function leave(box) {
  if (box.form?.method === "post" && isEdited(box.form)) {
    box.form.reset();
    box.form.removeAttribute("data-refused");
    say("");
    inTurn(() => redraw());
  }
  box.blur();
}

addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});

// Others may have marked while this tab was out of sight.
on("visibilitychange", () => {
  if (!document.hidden && !document.querySelector("[data-reloads]")) inTurn(() => redraw());
});

on("toggle", ({ target }) => target.querySelectorAll(".screen").forEach(showEnd));
document.querySelectorAll(".screen").forEach(showEnd);
say(sessionStorage.getItem("said") ?? "");
sessionStorage.removeItem("said");
document.body.ariaBusy = "false";
