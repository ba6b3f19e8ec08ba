// Shows markup that the server has escaped, and reports the data-pick value of what is clicked.
export default function ({ data, parentElement, setTriggerValue }) {
  let frame = parentElement.querySelector(":scope > .figure");
  if (!frame) {
    frame = parentElement.appendChild(document.createElement("div"));
    frame.className = "ordino figure";
  }
  frame.classList.toggle("clickable", data.clickable);

  if (frame.markup !== data.markup) {
    const focused = frame.contains(document.activeElement) ? document.activeElement.dataset.pick : undefined;
    frame.innerHTML = frame.markup = data.markup;
    for (const target of data.clickable ? frame.querySelectorAll("[data-pick]") : []) {
      target.setAttribute("tabindex", "0");
      if (!target.matches("tr, button")) target.setAttribute("role", "button");
      if (target.dataset.pick === focused) target.focus({ preventScroll: true });
    }
    requestAnimationFrame(() => reveal(frame.querySelector("tr.selected")));
  }

  const pick = (event) => {
    const target = event.target.closest("[data-pick]");
    if (!target || !data.clickable) return;
    event.preventDefault();
    setTriggerValue("pick", target.dataset.pick);
  };
  frame.onclick = (event) => (event.target.matches("[data-copy]") ? copy(event.target) : pick(event));
  frame.onkeydown = (event) => {
    if (event.key === "Enter" || event.key === " ") pick(event);
  };
}

// Scrolls a long table to one of its rows. scrollIntoView would move the page as well.
function reveal(row) {
  const frame = row?.closest(".scrolls");
  if (!frame) return;
  const outer = frame.getBoundingClientRect(), inner = row.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    frame.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
}

// Copies the text before a button. navigator.clipboard is missing on a classroom's plain HTTP.
function copy(button) {
  getSelection().selectAllChildren(button.previousElementSibling);
  if (document.execCommand("copy")) button.textContent = "Copied";
}
