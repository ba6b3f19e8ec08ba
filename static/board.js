// Hands each slot its markup, and reports what happens in them. The other half is pages/widgets/board.py.
export default function ({ data, setTriggerValue }) {
  const board = (window.ordinoBoard ??= { slots: new Set() });
  Object.assign(board, { markup: data.slots, setTriggerValue });
  board.slots.forEach((fill) => fill());
  return () => board.markup === data.slots && (board.markup = null);
}
