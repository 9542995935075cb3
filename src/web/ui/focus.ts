/** A `ref` for what replaces the control that had the focus. The element needs `tabIndex={-1}`. */
export function takeFocus(element: HTMLElement | null): void {
  element?.focus();
}
