// Playing a student's program, and stepping through a game that shows a fault.
import { inTurn, say } from "./saving.js";

export function play(form) {
  const body = new URLSearchParams(new FormData(form));
  inTurn(async () => {
    const reply = await fetch("play", { method: "POST", body });
    if (!reply.ok) return say(`It cannot be played: ${await reply.text()}`, true);
    const terminal = document.getElementById("terminal");
    // The desk has rendered it, with every word of the program's escaped.
    terminal.innerHTML = await reply.text();
    terminal.querySelector("input:not([type=hidden])")?.focus();
    showEnd(terminal.querySelector(".screen"));
    document.getElementById("play").scrollIntoView({ block: "nearest" });
  });
}

// A step on from the end starts the game again.
export function step(button) {
  const screen = button.closest(".game").querySelector(".screen");
  const steps = [...screen.children];
  const shown = steps.filter((one) => !one.hasAttribute("data-later")).length + Number(button.dataset.step);
  const count = shown > steps.length ? 1 : Math.max(shown, 1);
  steps.forEach((one, index) => one.toggleAttribute("data-later", index >= count));
  showEnd(screen);
}

export function showEnd(screen) {
  screen.scrollTop = screen.scrollHeight;
}
