// Steps through a derivation from the keyboard, or with a presenter's remote, which sends Page Up and Page Down.
const MOVES = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1, End: Infinity, Home: -Infinity };
// A menu keeps the focus after a choice, but once it is closed nobody types in it.
const TYPING = "textarea, input:not([type=checkbox], [type=radio], [aria-expanded=false]), [role=listbox]";
const HAS_ARROWS = "[role=tab], input[type=radio]";

// The step last asked for. Keys may come faster than the server answers, and none may be lost.
let wanted = null;
let tabbing = false;

export default function ({ data, setTriggerValue }) {
  if (wanted === data.step) wanted = null;
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  window.ordinoStepper?.abort();
  window.ordinoStepper = listening;

  document.addEventListener("pointerdown", () => ([wanted, tabbing] = [null, false]), options);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") tabbing = true;
    if (!(event.key in MOVES) || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    // Someone who has tabbed to a control needs its arrow keys; someone who has clicked it does not.
    if (event.target.closest(TYPING) || (tabbing && event.target.closest(HAS_ARROWS))) return;
    event.preventDefault();
    event.stopPropagation();
    const from = wanted ?? data.step;
    const to = Math.min(Math.max(from + MOVES[event.key], data.first), data.last);
    if (to !== from) setTriggerValue("step", (wanted = to));
  }, options);
  return () => listening.abort();
}
