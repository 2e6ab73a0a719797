"use strict";
// The second tap of a double tap, or click of a double click, is not meant for the new screen.
// Any tap elsewhere counts at once. Call this when the screen changes.
const ignoreSecondTap = (() => {
  const PAUSE = 500; // in ms. Some phones do not count taps, so it is done here
  const SLIP = 16; // how far off the button the second tap may land, in px
  let last = null; // the click that is being handled
  let first = null; // the click that changed the screen
  let second = false; // whether the pointer that is down repeats it

  addEventListener("pointerdown", ({ pointerType, timeStamp, clientX: x, clientY: y }) => {
    const box = first?.box;
    second = Boolean(box) && pointerType !== "mouse" && timeStamp - first.time < PAUSE
      && x > box.left - SLIP && x < box.right + SLIP && y > box.top - SLIP && y < box.bottom + SLIP;
  }, true);
  addEventListener("keydown", () => { first = last = null; }, true);
  for (const kind of ["mousedown", "click"]) {
    addEventListener(kind, (event) => {
      // A click from a key or a script has a count of 0.
      if (first && event.detail && (second || event.detail > 1)) {
        event.preventDefault();
        event.stopPropagation();
      } else if (kind === "click") {
        first = null;
        last = event.detail ? { time: event.timeStamp, box: event.target.getBoundingClientRect() } : null;
      }
    }, true);
  }
  return () => { first = last; };
})();
