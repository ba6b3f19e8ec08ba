// Scales, pans and folds the Graphviz chart in the box beside this component. Its state is the words that were clicked
// an odd number of times.
const LARGEST = 1.35; // pixels to a unit of Graphviz, when a small graph fills its box
const STEP = 1.25;
const SLACK = 4; // pixels that a press may wander and still be a click

export default function ({ data, parentElement, setStateValue }) {
  const panel = parentElement.closest(`.st-key-${data.panel}`);
  const view = (parentElement.view ??= { zoom: 1, toggled: new Set(), centred: "0" });
  const box = () => panel.querySelector('[class*="st-key-graph_box"]');
  const nameOf = (node) => node.querySelector("title").textContent;

  const scale = () => {
    const frame = box(), chart = frame?.querySelector(".stGraphVizChart svg");
    if (!chart?.viewBox.baseVal?.width) return;
    const { width, height } = chart.viewBox.baseVal;
    const fitting = Math.min((frame.offsetWidth - 4) / width, (data.height - 4) / height, LARGEST);
    chart.style.width = `${width * Math.max(fitting, data.smallest) * view.zoom}px`;
    frame.style.maxHeight = `${data.height}px`;
    const nodes = [...chart.querySelectorAll(".node")];
    if (chart === view.chart || !nodes.length) return;
    view.chart = chart;
    for (const node of chart.querySelectorAll(".foldable")) {
      node.setAttribute("tabindex", "0");
      node.setAttribute("role", "button");
    }
    const inner = nodes.find((node) => nameOf(node) === view.centred)?.getBoundingClientRect();
    const outer = frame.getBoundingClientRect();
    if (inner) frame.scrollBy(inner.x - outer.x - outer.width / 2, inner.y - outer.y - outer.height / 2);
  };

  const zoom = (factor) => {
    const frame = box(), before = view.zoom;
    view.zoom = Math.min(Math.max(before * factor, 0.3), 3);
    const [x, y] = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2];
    scale();
    const grown = view.zoom / before;
    frame.scrollTo(x * grown - frame.clientWidth / 2, y * grown - frame.clientHeight / 2);
  };

  const fold = (target) => {
    const node = target.closest(".foldable");
    if (!node) return;
    view.centred = nameOf(node);
    if (!view.toggled.delete(view.centred)) view.toggled.add(view.centred);
    setStateValue("toggled", [...view.toggled].join(" "));
  };

  const tools = parentElement.querySelector(".graph-tools");
  tools.onclick = ({ target }) => target.dataset.zoom && zoom(STEP ** target.dataset.zoom);
  panel.onkeydown = (event) => event.key === "Enter" && fold(event.target);
  panel.onwheel = (event) => {
    if (!event.ctrlKey || !box()?.contains(event.target)) return;
    event.preventDefault();
    zoom(STEP ** -Math.sign(event.deltaY));
  };
  panel.onpointerdown = (press) => {
    const frame = box();
    if (press.button || !press.target.closest(".stGraphVizChart")) return;
    const [left, top] = [frame.scrollLeft, frame.scrollTop];
    const held = new AbortController();
    let moved = false;
    const pan = ({ clientX: x, clientY: y }) => {
      moved ||= Math.hypot(x - press.clientX, y - press.clientY) > SLACK;
      if (moved) frame.scrollTo(left + press.clientX - x, top + press.clientY - y);
    };
    const release = (event) => {
      held.abort();
      if (!moved && event.type === "pointerup") fold(press.target);
    };
    addEventListener("pointermove", pan, { signal: held.signal });
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal: held.signal });
  };

  view.observers?.forEach((each) => each.disconnect());
  view.observers = [new MutationObserver(scale), new ResizeObserver(scale)];
  view.observers[0].observe(panel, { childList: true, subtree: true });
  view.observers[1].observe(panel);
  scale();
  return () => view.observers.forEach((each) => each.disconnect());
}
