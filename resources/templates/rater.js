"use strict";
const part = (id) => document.getElementById(id);
const { header, file, practice, trials } = JSON.parse(part("content").textContent);
const prompts = [...practice, ...trials];
const groups = [...document.querySelectorAll("fieldset")].map((set) => [...set.querySelectorAll("input")]);
const key = `${header.format} ${header.study} ${header.rater}`;

// The step is -1 for the welcome, and the number of prompts for the end.
let state = { step: -1, answers: prompts.map(() => ({ ratings: [], comment: "" })), comment: "" };

const complete = (answer) => groups.every((_, at) => answer.ratings[at] > 0);

function warn(message) {
  part("notice").textContent = message;
  part("notice").hidden = !message;
}

function recall() {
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
  part("resume").hidden = screen !== "welcome";
  part("pause").hidden = screen !== "trial" || step <= practice.length;
  part("saved").textContent = "";
  part("overall").value = state.comment;
  if (screen === "trial") showTrial(step);
  part(screen).querySelector("h1, h2").focus();
}

function showTrial(step) {
  const answer = state.answers[step];
  part("place").textContent = step < practice.length
    ? `Practice ${step + 1} of ${practice.length}`
    : `Text ${step + 1 - practice.length} of ${trials.length}`;
  part("progress").style.width = `${(100 * step) / prompts.length}%`;
  part("text").textContent = prompts[step].text;
  part("facts").replaceChildren(
    ...prompts[step].facts.map((fact) => Object.assign(document.createElement("li"), { textContent: fact })),
  );
  groups.forEach((inputs, at) => inputs.forEach((input) => {
    input.checked = Number(input.value) === answer.ratings[at];
  }));
  part("comment").value = answer.comment;
  part("next").disabled = !complete(answer);
}

function go(step) {
  state.step = step;
  remember();
  show();
}

function save() {
  const answers = state.answers
    .slice(practice.length)
    .map((answer, at) => ({ trial: at + 1, ...answer }))
    .filter(complete);
  const text = JSON.stringify({ ...header, answers, comment: state.comment }, null, 1) + "\n";
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: file }).click();
  part("saved").textContent = `Look for ${file} among your downloads.`;
}

async function load(chosen) {
  try {
    const saved = JSON.parse(await chosen.text());
    if (saved.study !== header.study || saved.rater !== header.rater) throw new RangeError();
    const answers = [...state.answers];
    for (const { trial, ratings, comment } of saved.answers) {
      if (!trials[trial - 1] || !complete({ ratings })) throw new RangeError();
      answers[practice.length + trial - 1] = { ratings, comment };
    }
    state = { ...state, answers, comment: saved.comment };
  } catch {
    warn("That file was not saved from this page.");
    return;
  }
  warn("");
  const open = state.answers.findIndex((answer, at) => at >= practice.length && !complete(answer));
  go(open < 0 ? prompts.length : open);
}

part("form").addEventListener("input", () => {
  const ratings = groups.map((inputs) => Number(inputs.find((input) => input.checked)?.value ?? 0));
  state.answers[state.step] = { ratings, comment: part("comment").value };
  part("next").disabled = !complete({ ratings });
  remember();
});
part("form").addEventListener("submit", (event) => {
  event.preventDefault();
  go(state.step + 1);
});
part("overall").addEventListener("input", () => {
  state.comment = part("overall").value;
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

recall();
show();
