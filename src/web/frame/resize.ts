/** What a browser's bars and an LMS's heading take of the screen's height. */
const AROUND_THE_FRAME = 260;
const LEAST_HEIGHT = 440;

/** Asks the LMS for a frame as tall as the page or, where the page fills its frame, as the screen allows. */
export function fitFrameToContent(): void {
  if (window.parent === window) return;

  new ResizeObserver(() => {
    const page = document.querySelector(".page");
    const fills = page !== null && getComputedStyle(page).getPropertyValue("--fills-frame") !== "";
    const height = fills
      ? Math.max(LEAST_HEIGHT, screen.availHeight - AROUND_THE_FRAME)
      : Math.ceil(document.body.getBoundingClientRect().height);
    // A height is no secret, and only a registered platform may frame the page.
    window.parent.postMessage({ subject: "lti.frameResize", height }, "*");
  }).observe(document.body);
}
