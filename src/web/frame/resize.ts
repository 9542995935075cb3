/** Asks the LMS for a frame as tall as the page, so that there is one scroll bar. */
export function fitFrameToContent(): void {
  if (window.parent === window) return;

  new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    // A height is no secret, and only a registered platform may frame the page.
    window.parent.postMessage({ subject: "lti.frameResize", height }, "*");
  }).observe(document.body);
}
