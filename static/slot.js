// A place that shows its markup from the board with the script `inner`. Either of the two may be on the page first.
export default function ({ data, parentElement }) {
  const board = (window.ordinoBoard ??= { slots: new Set() });
  const setTriggerValue = (event, value) => board.setTriggerValue(event, value);
  parentElement.fill ??= () => {
    const markup = board.markup?.[data.slot];
    if (markup !== undefined) inner({ data: { markup, clickable: true }, parentElement, setTriggerValue });
  };
  board.slots.add(parentElement.fill);
  parentElement.fill();
  return () => board.slots.delete(parentElement.fill);
}
