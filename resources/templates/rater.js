"use strict";
const part = (id) => document.getElementById(id);
const { header, file, practice, trials } = JSON.parse(part("content").textContent);
const prompts = [...practice, ...trials];
const groups = [...document.querySelectorAll("fieldset")].map((set) => [...set.querySelectorAll("input")]);
const key = `${header.format} ${header.study} ${header.rater}`;

const blank = () => ({ ratings: [], comment: "" });

// The step is -1 for the welcome, and the number of prompts for the end.
let state = { step: -1, answers: prompts.map(blank), comment: "" };
let edit = newId(); // marks changes until they are saved, so that a file says which is later
let marked = 0; // the scale that a key rates

const complete = (answer) => groups.every((_, at) => answer.ratings[at] > 0);
const closing = (source) => ({ ratings: [], comment: source.comment ?? "", edits: source.comment_edits });
const same = (one, other) => `${one.ratings}` === `${other.ratings}` && one.comment === other.comment;

function newId() {
  // A blob's address ends in a UUID. The usual ways to get one have a system's name in theirs.
  const address = URL.createObjectURL(new Blob());
  URL.revokeObjectURL(address);
  return address.slice(-12);
}

// An answer from an older page has no edits, and is known by its ratings. See merging.py.
function editsOf({ ratings, comment, edits }) {
  if (edits?.length) return edits;
  return ratings.length || comment ? [`was ${ratings}`] : [];
}

function follows(later, earlier) {
  const own = editsOf(later), others = editsOf(earlier);
  if (own.length > others.length) return others.every((id) => own.includes(id));
  return !later.edits?.length && !earlier.edits?.length && `${later.ratings}` === `${earlier.ratings}`
    && later.comment.length > earlier.comment.length && later.comment.startsWith(earlier.comment);
}

function changed({ ratings, comment }, ...earlier) {
  return { ratings, comment, edits: [...new Set([...earlier.flatMap(editsOf), edit])] };
}

function setClosing({ comment, edits }) {
  Object.assign(state, { comment, comment_edits: edits });
}

function warn(message) {
  part("notice").textContent = message;
  part("notice").hidden = !message;
  part("choice").hidden = true;
}

function recall() {
  edit = newId();
  try {
    state = JSON.parse(localStorage.getItem(key)) ?? state;
  } catch {
    remember();
  }
}

function remember() {
  try {
    localStorage.setItem(key, JSON.stringify(state));
  } catch {
    warn("This browser will not remember your answers. Before you stop, choose “Save what I have done so far”.");
  }
}

function show() {
  const { step } = state;
  const screen = step < 0 ? "welcome" : step < prompts.length ? "trial" : "end";
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== screen;
  for (const button of document.querySelectorAll("nav button")) button.hidden = button.dataset.screen !== screen;
  part("pause").hidden = screen !== "trial" || step <= practice.length;
  part("saved").textContent = "";
  part("overall").value = state.comment;
  if (screen === "trial") showTrial(step);
  part(screen).querySelector("h1, h2").focus({ preventScroll: true });
  document.querySelector("main").scrollTo(0, 0);
}

function showTrial(step) {
  const answer = state.answers[step];
  part("place").textContent = step < practice.length
    ? `Practice ${step + 1} of ${practice.length}`
    : `Text ${step + 1 - practice.length} of ${trials.length}`;
  part("progress").style.width = `${(100 * step) / prompts.length}%`;
  part("text").innerHTML = prompts[step].html; // written from an allow-list when the page was made
  part("facts").innerHTML = prompts[step].data; // escaped then, too
  part("hint").hidden = !prompts.some(({ data }) => data.includes("data-cell")); // the same for every text
  clearSource();
  groups.forEach((inputs, at) => inputs.forEach((input) => {
    input.checked = Number(input.value) === answer.ratings[at];
  }));
  part("comment").value = answer.comment;
  part("next").disabled = !complete(answer);
  mark(Math.max(0, groups.findIndex((_, at) => !answer.ratings[at])));
}

function mark(scale) {
  marked = scale % groups.length;
  document.querySelectorAll("fieldset").forEach((set, at) => set.classList.toggle("marked", at === marked));
}

function go(step) {
  state.step = step;
  warn("");
  remember();
  show();
  ignoreSecondTap();
}

function takeAnswer() {
  const ratings = groups.map((inputs) => Number(inputs.find((input) => input.checked)?.value ?? 0));
  const answer = { ratings, comment: part("comment").value }, before = state.answers[state.step];
  if (!same(answer, before)) state.answers[state.step] = changed(answer, before);
  part("next").disabled = !complete(answer);
  remember();
}

function rateByKey(event) {
  if (part("trial").hidden || event.target === part("comment")) return;
  if (event.repeat || event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.key === "Enter" && !event.target.matches("button, input, [data-cells]")) {
    event.preventDefault();
    part("next").click();
    return;
  }
  // On some keyboards the digits need Shift, so the key's place counts too.
  const place = event.shiftKey || /^\d$/.test(event.key) ? "" : event.code;
  const point = groups[marked].find(({ value }) => value === event.key || `Digit${value}` === place);
  if (!point) return;
  event.preventDefault();
  point.checked = true;
  takeAnswer();
  mark(marked + 1);
  if (marked || part("next").disabled) groups[marked][0].closest("fieldset").scrollIntoView({ block: "nearest" });
  part("place").focus({ preventScroll: true }); // off any button, which would take the Enter
}

function save() {
  const answers = state.answers
    .slice(practice.length)
    .map((answer, at) => ({ trial: at + 1, ...answer }))
    .filter(complete);
  const { comment, comment_edits } = state;
  const text = JSON.stringify({ ...header, answers, comment, comment_edits }, null, 1) + "\n";
  edit = newId();
  state.saves = (state.saves ?? 0) + 1; // so that other tabs hear of it, and take a new id too
  remember();
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: file }).click();
  part("saved").textContent = `Look for ${file} among your downloads.`;
  part("saved").scrollIntoView({ block: "nearest" });
}

function readAnswers(text) {
  const saved = JSON.parse(text);
  if (saved.study !== header.study || saved.rater !== header.rater) throw new RangeError();
  const answers = new Map([[prompts.length, closing(saved)]]); // by step
  for (const { trial, ratings, comment = "", edits } of saved.answers) {
    if (!Number.isInteger(trial) || !trials[trial - 1] || ratings.length !== groups.length) throw new RangeError();
    if (!groups.every((inputs, at) => inputs.some(({ value }) => Number(value) === ratings[at]))) throw new RangeError();
    answers.set(practice.length + trial - 1, { ratings, comment, edits });
  }
  for (const { comment, edits = [] } of answers.values()) {
    if (!Array.isArray(edits) || [comment, ...edits].some((each) => typeof each !== "string")) throw new RangeError();
  }
  return answers;
}

const answerAt = (step) => state.answers[step] ?? closing(state);

function put(step, answer) {
  if (step < prompts.length) state.answers[step] = answer;
  else setClosing(answer);
}

async function load(chosen) {
  let answers;
  try {
    answers = readAnswers(await chosen.text());
  } catch {
    warn("That file was not saved from this page.");
    part("notice").scrollIntoView({ block: "nearest" });
    return;
  }
  edit = newId();
  const disputed = [];
  let newer = false;
  for (const [step, theirs] of answers) {
    const ours = answerAt(step);
    if (follows(theirs, ours) || (step < prompts.length && !complete(ours))) {
      put(step, theirs);
    } else if (follows(ours, theirs)) {
      newer ||= !same(ours, theirs) && step < prompts.length;
    } else if (!same(ours, theirs)) {
      put(step, changed(ours, ours, theirs));
      disputed.push(step);
    } else if (theirs.edits?.length) {
      put(step, { ...ours, edits: [...new Set([...(ours.edits ?? []), ...theirs.edits])] });
    }
  }
  const open = state.answers.findIndex((answer, at) => at >= practice.length && !complete(answer));
  go(open < 0 ? prompts.length : open);
  if (disputed.length) offerChoice(disputed, answers);
  else if (newer) warn("This browser has newer answers than that file. They were kept.");
}

// Both were changed apart from each other, so only the rater knows which is meant.
function offerChoice(steps, answers) {
  const names = steps.sort((a, b) => a - b)
    .map((step) => (step < prompts.length ? `text ${step + 1 - practice.length}` : "the last comment"));
  warn(`This browser has other answers than that file for ${names.join(", ")}. They were kept.`);
  part("choice").hidden = false;
  part("prefer").onclick = () => {
    for (const step of steps) put(step, changed(answers.get(step), answerAt(step)));
    go(state.step);
  };
}

part("form").addEventListener("input", takeAnswer);
groups.forEach((inputs, at) => inputs.forEach((input) => {
  input.onfocus = () => mark(at);
  input.onclick = () => mark(at + 1);
}));
addEventListener("keydown", rateByKey);
part("form").addEventListener("submit", (event) => {
  event.preventDefault();
  go(state.step + 1);
});
part("overall").addEventListener("input", () => {
  setClosing(changed({ comment: part("overall").value }, closing(state)));
  remember();
});
part("start").onclick = () => go(0);
part("back").onclick = part("review").onclick = () => go(state.step - 1);
part("save").onclick = part("pause").onclick = save;
part("resume").onclick = () => part("file").click();
part("file").onchange = () => load(part("file").files[0]).then(() => { part("file").value = ""; });
// A second tab with this page would otherwise write its older answers over the newer.
addEventListener("storage", (event) => {
  if (event.key === key) {
    recall();
    show();
  }
});
addEventListener("pageshow", (event) => {
  if (event.persisted) {
    recall();
    show();
  }
});

recall();
show();
