"use strict";
// A tap, a click or a key on a phrase lights its cells, and states them under its text.
// Call this to clear them.
const clearSource = (() => {
  const GAP = 8; // in px
  const main = document.querySelector("main");
  const box = (element) => element.getBoundingClientRect();
  const phraseAt = ({ target }) => target.closest?.("[data-cells]");

  function light(phrase, look) {
    for (const each of document.querySelectorAll(`.${look}`)) each.classList.remove(look);
    if (!phrase) return;
    const numbers = phrase.dataset.cells.split(" ");
    const cells = [...phrase.closest(".sourced").querySelectorAll("[data-cell]")];
    for (const each of [phrase, ...cells.filter((cell) => numbers.includes(cell.dataset.cell))]) each.classList.add(look);
  }

  function choose(phrase) {
    const top = phrase && box(phrase).top;
    light(phrase, "lit");
    for (const line of document.querySelectorAll(".source")) line.textContent = "";
    if (!phrase) return;
    const line = phrase.closest(".document").nextElementSibling;
    line.textContent = `“${phrase.textContent.trim()}” ← ${phrase.title}`;
    const scroller = getComputedStyle(main).overflowY === "auto" ? main : document.scrollingElement;
    scroller.scrollBy(0, box(phrase).top - top); // a line above it may have gone
    // At the screen's edge the line lies over its text. Uncover that or, if it is long, the phrase.
    const covered = (element) => box(element).bottom + GAP - box(line).top;
    const text = line.previousElementSibling;
    const wanted = covered(text) < innerHeight / 3 ? covered(text) : covered(phrase);
    if (covered(text) > GAP) scroller.scrollBy(0, Math.max(0, wanted));
  }

  const toggle = (phrase) => choose(phrase.classList.contains("lit") ? null : phrase);

  // A tap elsewhere clears nothing, since the page would move under the finger.
  addEventListener("click", (event) => {
    if (phraseAt(event)) toggle(phraseAt(event));
  });
  addEventListener("focusin", (event) => {
    if (phraseAt(event)?.matches(":focus-visible")) choose(phraseAt(event));
  });
  addEventListener("pointerover", (event) => {
    if (event.pointerType === "mouse") light(phraseAt(event), "pointed");
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") choose(null);
    if (!phraseAt(event) || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    toggle(phraseAt(event));
  });
  return () => choose(null);
})();
