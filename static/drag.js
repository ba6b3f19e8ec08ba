// Words that can be dragged, or moved with the arrow keys. Reports "WORD GAP": the word, and the gap it was dropped in.
const SLACK = 5; // pixels that a press may wander and still be no drag

export default function ({ data, parentElement, setTriggerValue }) {
  let frame = parentElement.querySelector(":scope > .ordino");
  if (!frame) (frame = parentElement.appendChild(document.createElement("div"))).className = "ordino";
  if (frame.markup !== data.markup) {
    const focused = frame.contains(document.activeElement) ? document.activeElement.dataset.word : undefined;
    frame.innerHTML = frame.markup = data.markup;
    frame.querySelector(`[data-word="${focused}"]`)?.focus({ preventScroll: true });
  }
  const tiles = [...frame.querySelectorAll(".tile")];
  const forward = frame.firstElementChild.dir === "rtl" ? -1 : 1;

  const drop = (tile, gap) => {
    const place = tiles.indexOf(tile);
    if (gap >= 0 && gap <= tiles.length && gap !== place && gap !== place + 1) {
      setTriggerValue("drop", `${tile.dataset.word} ${gap}`);
    }
  };

  frame.onkeydown = (event) => {
    const step = { ArrowLeft: -forward, ArrowRight: forward }[event.key];
    const place = tiles.indexOf(event.target);
    if (!step || place < 0) return;
    event.preventDefault();
    drop(event.target, step < 0 ? place - 1 : place + 2);
  };

  frame.onpointerdown = (press) => {
    const tile = press.target.closest(".tile");
    if (!tile || press.button) return;
    const boxes = tiles.map((each) => each.getBoundingClientRect());
    const clear = () => tiles.forEach((each) => each.classList.remove("gap-before", "gap-after"));
    let gap = -1;
    tile.setPointerCapture(press.pointerId);

    tile.onpointermove = ({ clientX: x, clientY: y }) => {
      if (gap < 0 && Math.hypot(x - press.clientX, y - press.clientY) < SLACK) return;
      // Being on the right line counts for more than being near along it.
      const distances = boxes.map(
        (box) => Math.max(box.left - x, x - box.right, 0) + 20 * Math.max(box.top - y, y - box.bottom, 0),
      );
      const nearest = distances.indexOf(Math.min(...distances));
      const after = (x - (boxes[nearest].left + boxes[nearest].right) / 2) * forward > 0;
      gap = nearest + after;
      clear();
      tiles[nearest].classList.add(after ? "gap-after" : "gap-before");
      tile.classList.add("held");
      tile.style.translate = `${x - press.clientX}px ${y - press.clientY}px`;
    };
    tile.onpointerup = tile.onpointercancel = (event) => {
      tile.onpointermove = tile.onpointerup = tile.onpointercancel = null;
      tile.classList.remove("held");
      tile.style.translate = "";
      clear();
      if (event.type === "pointerup") drop(tile, gap);
    };
  };
}
