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
      target.setAttribute("role", "button");
      if (target.dataset.pick === focused) target.focus({ preventScroll: true });
    }
  }

  const pick = (event) => {
    const target = event.target.closest("[data-pick]");
    if (!target || !data.clickable) return;
    event.preventDefault();
    setTriggerValue("pick", target.dataset.pick);
  };
  frame.onclick = pick;
  frame.onkeydown = (event) => {
    if (event.key === "Enter" || event.key === " ") pick(event);
  };
}
