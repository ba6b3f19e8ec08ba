// Turns a text area into an editor. A copy of its text lies behind it, wrapped alike, and carries the line numbers and
// the marks of errors. Save makes the file here, from the very text that is on the screen.
const MOST_LINES = 5000;
const WORD = /^(?:[\p{L}\p{N}_*?@$.-]+|.)?/u;

export default function ({ data }) {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  window.ordinoEditor?.abort();
  window.ordinoEditor = listening;
  const area = () => document.querySelector(`.st-key-${data.key} textarea`);

  document.addEventListener("click", ({ target }) => {
    if (target.closest(`.st-key-${data.key}_save button`)) save(area().value, data.fileName);
    if (target.closest(".place")) jump(area(), target.closest(".place").dataset);
  }, options);
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".place")) return;
    event.preventDefault();
    event.target.click();
  }, options);

  // The server changes the text without an event, and the text area may be drawn later than this runs.
  const follow = () => area() && mirror(area(), data.marks);
  const timer = setInterval(follow, 100);
  for (const event of ["input", "scroll"]) document.addEventListener(event, follow, options);
  listening.signal.onabort = () => clearInterval(timer);
  follow();
  return () => listening.abort();
}

function save(text, name) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Columns count characters, of which JavaScript has some as two.
function before(line, column) {
  return [...line].slice(0, column - 1).join("");
}

function jump(area, { line, column = 1 }) {
  const lines = area.value.split("\n").slice(0, line);
  const position = [...lines.slice(0, -1), before(lines.at(-1), column)].join("\n").length;
  area.focus();
  area.setSelectionRange(position, position);
  reveal(area, line);
}

function reveal(area, line) {
  const top = area.copy.children[line - 1]?.offsetTop ?? 0;
  if (top < area.scrollTop || top > area.scrollTop + area.clientHeight - 40) area.scrollTop = top - area.clientHeight / 3;
}

function mirror(area, marks) {
  if (!area.copy?.isConnected) {
    area.copy = Object.assign(document.createElement("div"), { className: "editor-copy", ariaHidden: "true" });
    area.parentElement.prepend(area.copy);
    area.spellcheck = false;
  }
  const copy = area.copy;
  if (copy.text !== area.value || copy.marks !== marks) {
    Object.assign(copy, { text: area.value, marks });
    const lines = area.value.split("\n", MOST_LINES);
    // A mark holds only for as long as its line is unchanged.
    lines.forEach((line, at) => draw(copy.children[at] ?? copy.appendChild(document.createElement("div")), line,
      marks.filter((mark) => mark.line === at + 1 && mark.text === line)));
    while (copy.children.length > lines.length) copy.lastChild.remove();
    const error = JSON.stringify(marks.find((mark) => mark.level === "error"));
    if (error && error !== copy.error && document.activeElement !== area) reveal(area, JSON.parse(error).line);
    copy.error = error;
  }
  copy.style.width = `${area.clientWidth}px`;
  copy.style.transform = `translateY(${-area.scrollTop}px)`;
}

function draw(row, line, marks) {
  const drawn = JSON.stringify([line, marks]);
  if (row.drawn === drawn) return;
  row.drawn = drawn;
  row.className = marks[0]?.level ?? "";
  row.replaceChildren();
  let done = 0;
  for (const { column } of marks.sort((one, other) => one.column - other.column)) {
    const start = before(line, column).length;
    if (start < done) continue;
    const word = line.slice(start).match(WORD)[0] || " ";
    row.append(line.slice(done, start), Object.assign(document.createElement("mark"), { textContent: word }));
    done = start + word.length;
  }
  row.append(line.slice(done));
}
