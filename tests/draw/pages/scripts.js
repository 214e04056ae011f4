// Runs a task's scripts, with no browser, on the jobs that come as JSON on standard input.

import { readFileSync } from "node:fs";

const PAGES = "../../../src/gridwright/draw/pages";
const { name, limits, jobs } = JSON.parse(readFileSync(0, "utf8"));
const { task } = await import(`${PAGES}/${name}/task.js`);
const { readInput, solveInput } = await import(`${PAGES}/shared/solving.js`);
const { BadInput } = await import(`${PAGES}/shared/errors.js`);
const { verdictOf } = await import(`${PAGES}/shared/referee.js`);
const { writeDish } = await import(`${PAGES}/life/format.js`);

function finish(work) {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

function run({ text, outputs = [], steps = [], ...own }) {
  const data = { task: name, limits, input: "known" in own ? text : null, known: own.known };
  const input = readInput(task, text, data);
  const outcome = input instanceof BadInput ? input : finish(solveInput(task, input, data));
  if (outcome instanceof BadInput) return { refusal: outcome.describe() };
  const { solution, notes } = outcome;
  const answer = task.answer(solution);
  const check = (output) => verdictOf(() => task.check(solution, output) ?? (() => null)).reason();
  return {
    notes: notes.map((note) => note()),
    [typeof answer === "string" ? "answer" : "failure"]:
      typeof answer === "string" ? answer : answer(),
    verdicts: outputs.map(check),
    kind: solution.misfit?.kind,
    cycle: solution.cycle,
    dishes: steps.map((step) => writeDish(finish(solution.at(BigInt(step))))),
  };
}

process.stdout.write(JSON.stringify(jobs.map(run)));
