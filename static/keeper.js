// Keeps a visitor's work in this tab's sessionStorage, asks before a reload would lose the rest, and keeps the history
// to one entry for each step. The other half is pages/state/browser.py.
const KEPT = "ordino kept";
const LEFT = "ordino left";
const TEXT_FIELD = "textarea, input[type=text]:not([role=combobox])";

export default function ({ data, setTriggerValue }) {
  const tab = (window.ordinoTab ??= watch());
  if (data.asking) {
    const { left, unsent, address } = read(LEFT);
    tab.stored ??= JSON.stringify({ kept: read(KEPT), left, unsent: address === location.href ? unsent : {} });
    setTriggerValue("stored", tab.stored);
  } else {
    Object.assign(tab, { stored: null, token: data.token, atRisk: !write(KEPT, data.kept) || data.atRisk });
    write(LEFT, {});
    // On the way to another page or tab, a field is gone before Streamlit has taken its text.
    if (tab.typing && (tab.typing.path !== location.pathname || tab.typing.wentBack)) {
      setTriggerValue("abandoned", tab.typing.text);
      tab.typing = null;
    }
  }
}

function watch() {
  const tab = { atRisk: false };
  let field = null;
  let acted = false;

  // Streamlit adds an entry whenever the address changes. Only the first change after an action is a step.
  for (const action of ["click", "pointerup", "keydown", "input", "change", "drop"]) {
    document.addEventListener(action, () => (acted = true), true);
  }
  const push = history.pushState.bind(history);
  history.pushState = (state, title, address) => {
    const isStep = acted || new URL(address, location.href).pathname !== location.pathname;
    acted = false;
    (isStep ? push : history.replaceState.bind(history))(state, title, address);
  };

  // A field sends its text when it loses the focus, and neither Back nor a reload takes the focus away.
  const unsent = () => {
    const key = field?.isConnected && field.closest(".stElementContainer")?.className.match(/st-key-(\S+)/)?.[1];
    return key ? { [key]: field.value } : {};
  };
  const type = ({ target }) => {
    if (!target.matches(TEXT_FIELD)) return;
    field = target;
    tab.typing = { path: location.pathname, text: unsent() };
  };
  document.addEventListener("input", type, true);
  for (const action of ["pointerup", "keydown"]) {
    const leaves = ({ target }) => target !== field && !target.closest?.("header a");
    document.addEventListener(action, (event) => leaves(event) && (tab.typing = null), true);
  }
  const travel = () => {
    acted = false;
    if (tab.typing) tab.typing.wentBack = true;
    field?.blur();
  };
  window.addEventListener("popstate", travel, true);
  window.addEventListener("pagehide", () => {
    if (tab.token) write(LEFT, { left: tab.token, address: location.href, unsent: unsent() });
  });
  window.addEventListener("beforeunload", (event) => tab.atRisk && event.preventDefault());
  return tab;
}

// A browser may refuse storage, or have no room left in it.
function read(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name)) ?? {};
  } catch {
    return {};
  }
}

function write(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
