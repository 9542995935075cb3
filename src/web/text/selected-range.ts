/** The first and last of a piece's characters that are selected. A formula is taken whole. */
function selectedIn(piece: HTMLElement, selection: Range): [number, number] | null {
  const inside = document.createRange();
  inside.selectNodeContents(piece);
  const start = Number(piece.dataset.start);
  let skipped = 0;
  if (piece.contains(selection.startContainer)) {
    inside.setStart(selection.startContainer, selection.startOffset);
    skipped = piece.textContent.length - inside.toString().length;
  }
  if (piece.contains(selection.endContainer)) {
    inside.setEnd(selection.endContainer, selection.endOffset);
  }
  const words = inside.toString();
  if (words.trim() === "") return null;
  if (piece.dataset.end) return [start, Number(piece.dataset.end)];
  const from = start + skipped;
  return [from + words.length - words.trimStart().length, from + words.trimEnd().length];
}

/**
 * What is selected of the answer that `element` is or holds, as UTF-16 indexes into the answer's own
 * text. It leaves out white space at either end, and whatever is selected outside the answer.
 */
export function selectedRange(element: Element): { start: number; end: number } | null {
  const selection = getSelection();
  if (!selection || selection.rangeCount === 0) return null;
  const range = selection.getRangeAt(0);
  const selected = [...element.querySelectorAll<HTMLElement>(".prose [data-start]")]
    .filter((piece) => range.intersectsNode(piece))
    .map((piece) => selectedIn(piece, range))
    .filter((ends) => ends !== null);
  const [first, last] = [selected[0], selected.at(-1)];
  return first && last ? { start: first[0], end: last[1] } : null;
}
