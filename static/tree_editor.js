// Corrects a parse. A first click opens a word, and a click on another word makes that its head. The fields beneath
// change the open word. Each correction is reported as [word, field, value], with the words' IDs.
export default function ({ data, parentElement, setTriggerValue }) {
  let frame = parentElement.querySelector(":scope > .tree-editor");
  if (!frame) (frame = parentElement.appendChild(document.createElement("div"))).className = "ordino tree-editor";
  if (frame.text !== data.text) Object.assign(frame, { text: data.text, open: null, wantsHead: false });
  if (frame.markup !== data.markup) {
    const { pick } = frame.contains(document.activeElement) ? document.activeElement.dataset : {};
    frame.innerHTML = frame.markup = data.markup;
    for (const word of frame.querySelectorAll("[data-pick]")) {
      word.setAttribute("tabindex", "0");
      word.setAttribute("role", "button");
      if (word.dataset.pick === pick) word.focus({ preventScroll: true });
    }
  }

  const openWord = () => data.words.find((word) => word.id === frame.open);
  const draw = () => {
    const word = openWord();
    frame.dataset.step = !word ? "word" : frame.wantsHead ? "head" : "fields";
    for (const each of frame.querySelectorAll("[data-pick]")) {
      each.classList.toggle("open", data.words[each.dataset.pick] === word);
    }
    if (!word) return;
    for (const name of frame.querySelectorAll(".open-word")) name.textContent = word.form;
    for (const field of frame.querySelectorAll(".fields [name]")) field.value = word[field.name];
    for (const field of frame.querySelectorAll('[name="deprel"], .make-root')) field.disabled = word.head === 0;
    frame.querySelector("datalist").replaceChildren(...word.lemmas.map((lemma) => new Option(lemma)));
  };
  const correct = (field, value) => {
    frame.wantsHead = false;
    if (value !== openWord()[field]) setTriggerValue("correction", [frame.open, field, value]);
  };

  const click = ({ target }) => {
    const { pick, word: label } = target.closest("[data-pick], [data-word]")?.dataset ?? {};
    const word = data.words[pick ?? label];
    if (target.closest(".make-root")) correct("head", 0);
    else if (!word) return;
    else if (pick && frame.wantsHead && word.id !== frame.open) correct("head", word.id);
    else Object.assign(frame, { wantsHead: Boolean(pick) && !frame.wantsHead, open: word.id });
    draw();
  };
  frame.onclick = click;
  frame.onkeydown = (event) => {
    if (event.key === "Enter" && event.target.dataset.pick) click(event);
    if (event.key === "Escape") (frame.wantsHead = false), draw();
  };
  frame.onchange = ({ target }) => {
    correct(target.name, target.value.trim());
    frame.dataset.step = "fields";
  };
  draw();
}
