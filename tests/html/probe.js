// Appended to a page: uses it as a reader would, and leaves what it saw as the document's only text.
const all = (selector) => [...document.querySelectorAll(selector)];
const shown = () => all(".marks tbody tr:not([hidden]) a").map((link) => link.textContent);
const seen = {
  images: document.images.length,
  text: document.body.textContent,
  overflows: document.documentElement.scrollWidth > document.documentElement.clientWidth,
  background: getComputedStyle(document.body).backgroundColor,
  links: all(".marks tbody a").map((link) => decodeURIComponent(link.pathname)),
  // No text of a diagram overlaps another in the browser's own font.
  overlaps: all("svg text").some((text, index, texts) =>
    texts.slice(index + 1).some((other) => {
      const [a, b] = [text.getBoundingClientRect(), other.getBoundingClientRect()];
      return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    }),
  ),
};
const score = all(".marks button").find((button) => button.textContent === "Score");
if (score) {
  score.click();
  seen.rising = shown();
  score.click();
  seen.falling = shown();
  const box = document.querySelector("input");
  box.value = "S02";
  box.dispatchEvent(new Event("input"));
  seen.filtered = shown();
}
document.body.textContent = JSON.stringify(seen).replace(/[<>&\u00a0]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
