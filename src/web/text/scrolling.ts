/** A ref for what may scroll. The keyboard stops at it only while it does. */
export function focusableWhileScrolling(element: HTMLElement | null) {
  if (!element) return;
  const observer = new ResizeObserver(() => {
    const scrolls =
      element.scrollWidth > element.clientWidth + 1 ||
      (element.scrollHeight > element.clientHeight + 1 &&
        getComputedStyle(element).overflowY === "auto");
    if (scrolls && !element.closest("button, label, .excerpt")) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
  });
  for (const each of [element, ...element.children]) observer.observe(each);
  return () => observer.disconnect();
}
