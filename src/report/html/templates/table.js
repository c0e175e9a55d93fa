// Sorts and filters the table of students. Without scripts the table is still whole.
const table = document.querySelector("table.marks");
const rows = [...table.tBodies[0].rows];
const headings = [...table.tHead.rows[0].cells];
const byName = new Intl.Collator(undefined, { numeric: true }).compare;

for (const heading of headings) {
  heading.addEventListener("click", () => {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of headings) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const compare = heading.matches(".number") ? (a, b) => parseFloat(a) - parseFloat(b) : byName;
    const keyed = rows.map((row) => [row.cells[heading.cellIndex].textContent.trim(), row]);
    // Empty cells go last in both directions.
    keyed.sort(([a], [b]) => (a && b ? sign * compare(a, b) : !a - !b));
    table.tBodies[0].replaceChildren(...keyed.map(([, row]) => row));
  });
}

const filter = document.querySelector("#students input");
filter.hidden = false;
filter.addEventListener("input", () => {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const text = [...row.querySelectorAll("th, td:not(.number)")].map((cell) => cell.textContent).join(" ");
    row.hidden = !words.every((word) => text.toLowerCase().includes(word));
  }
});

// A student's page names no one else, so its links to the next and previous student come here with a row's number.
const wanted = location.hash.match(/^#open-(\d+)$/);
const link = wanted && document.querySelector(`#row-${wanted[1]} a`);
if (link) location.replace(link.href);
