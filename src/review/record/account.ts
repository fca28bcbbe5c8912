// The answer to "how was this checked?", from a record's entries and nothing else.
import { groupBy } from "../../model/group-by.ts";
import { isAnswer, labelKey, PASS, type Draw, type Label } from "../../model/label.ts";
import { sum } from "../../model/sum.ts";
import { count, plural } from "../../model/words.ts";
import { wilson } from "../../stats/interval.ts";
import { percent, range } from "../../stats/words.ts";
import { answersIn } from "../draws.ts";
import { inTurn, panelFindings, settledAnswers } from "../panel/findings.ts";
import { panelCautions, panelFigures } from "../panel/words.ts";
import type { Numbered, Panel } from "./entry.ts";

interface AccountPart {
  title: string;
  lines: string[];
}

const ofKind = <Kind extends Numbered["kind"]>(entries: Numbered[], kind: Kind) =>
  entries.filter((entry): entry is Extract<Numbered, { kind: Kind }> => entry.kind === kind);

const day = (time: number | string) => new Date(time).toJSON()?.slice(0, 10) ?? "an unknown day";

function standingLabels(entries: Numbered[]): Label[] {
  const labels = new Map<string, Label>();
  for (const { before, after } of ofKind(entries, "label")) {
    if (before) labels.delete(labelKey(before));
    if (after) labels.set(labelKey(after), after);
  }
  return [...labels.values()];
}

/** Each panel with its latest queue, oldest first. A panel's entry comes just before its first queue's. */
export function panelsIn(entries: Numbered[]): { panel: Panel; draw: Draw }[] {
  const panels: { panel: Panel; draw?: Draw }[] = [];
  for (const entry of entries) {
    if (entry.kind === "panel") panels.push({ panel: entry });
    if (entry.kind !== "draw" || entry.draw.kind !== "panel") continue;
    const { seed, question } = entry.draw;
    const own = panels.findLast(({ panel }) => panel.seed === seed && panel.question === question);
    if (own) own.draw = entry.draw;
  }
  return panels.flatMap(({ panel, draw }) => (draw ? [{ panel, draw }] : []));
}

const tallied = (labels: Label[], keyOf: (label: Label) => string) =>
  [...groupBy(labels, keyOf)].map(([key, group]) => `${key}: ${count(group.length)}`).join(", ");

const raterOf = ({ rater }: Label) => rater || "An unnamed rater";

function subject(entries: Numbered[]): AccountPart {
  const versions = ofKind(entries, "version");
  const latest = versions.at(-1);
  const runs = ofKind(entries, "run").map(
    ({ name, traces, action, time }) =>
      `Run “${name}” was ${action} on ${day(time)}${action === "started" ? "" : `, with ${plural(traces, "trace")}`}.`,
  );
  const suite = latest && [
    `Suite “${latest.name}” has ${plural(versions.length, "saved version")}. The latest has ${plural(latest.tasks, "task")} and ${latest.graders.length > 0 ? `these graders: ${latest.graders.join(", ")}` : "no graders"}.`,
  ];
  return { title: "What was checked", lines: [...(suite ?? []), ...runs] };
}

const ORIGINS = {
  hand: "chosen by hand",
  imported: "imported",
  random: "drawn at random",
  panel: "from a panel's queue",
};

function readers(entries: Numbered[], labels: Label[]): AccountPart {
  const lines = [...groupBy(labels.filter(isAnswer), raterOf)].map(([rater, own]) => {
    const days = [...new Set(own.map(({ time }) => day(time)))].sort();
    const when = days.length > 1 ? `from ${days[0]} to ${days.at(-1)}` : `on ${days[0]}`;
    const traces = new Set(own.map(({ trace }) => trace)).size;
    return `${rater} labelled ${plural(traces, "case")} ${when} (${tallied(own, ({ draw }) => ORIGINS[draw.kind])}).`;
  });
  if (lines.length === 0)
    lines.push("This record holds no label. Labels that came in a shared file are in their sender's record.");
  const changed = ofKind(entries, "label").filter(
    ({ before, after }) => isAnswer(before) && before.value !== after?.value,
  );
  if (changed.length > 0) lines.push(`Answers later changed or withdrawn: ${count(changed.length)}.`);
  return { title: "Who read how many", lines };
}

function progress(draw: Draw, labels: Label[]): string {
  const answers = answersIn(draw, labels);
  const read = new Set(answers.map(({ trace }) => trace)).size;
  return `${count(read)} of ${plural(draw.items.length, "case")} read${read > 0 ? ` (${tallied(answers, raterOf)})` : ""}.`;
}

function sample(draw: Draw, labels: Label[]): AccountPart {
  const population = sum(Object.values(draw.strata));
  const answers = answersIn(draw, labels);
  const lines = [
    `Question: ${draw.question}`,
    draw.kind === "random"
      ? `${count(draw.items.length)} of ${plural(population, "case")} were drawn at random on ${day(draw.time)}, with seed ${draw.seed}.`
      : "These cases were not drawn at random, so they say nothing of the others.",
    progress(draw, labels),
  ];
  if (answers.length > 0) lines.push(`Answers: ${tallied(answers, ({ value }) => value)}.`);
  if (draw.kind === "random" && !draw.categories) {
    const settled = settledAnswers(answers, draw.question);
    const counted = inTurn(draw.items, settledAnswers(labels, draw.question));
    const rate = wilson(counted.filter(({ trace }) => settled.get(trace) === PASS).length, counted.length);
    if (rate)
      lines.push(
        `Of the ${count(counted.length)} settled in the order drawn, ${percent(rate.estimate)} passed; the rate among cases like these is probably ${range(rate)}.`,
      );
  }
  return { title: `Queue: ${draw.name}`, lines };
}

function audit(panel: Panel, draw: Draw, labels: Label[]): AccountPart {
  const findings = panelFindings(panel, draw, labels);
  const sampled = draw.items.filter(({ stratum }) => stratum.startsWith("agreed")).length;
  const lines = [
    `Question: ${panel.question}`,
    `Judges: ${panel.judges.join(", ")}.`,
    draw.items.length === panel.cases.length
      ? `A full read: every case was queued on ${day(draw.time)}, in random order, with seed ${draw.seed}.`
      : `Every disagreement and ${plural(sampled, "agreed case")} drawn at random were shuffled together on ${day(draw.time)}, with seed ${draw.seed}. The queue as a whole is no random sample.`,
    progress(draw, labels),
    ...panelFigures(panel, findings).map(({ sentence }) => sentence),
    `Cases read on which every judge was wrong: ${count(findings.sharedErrors.length)}.`,
    ...panelCautions(findings),
  ];
  return { title: `Queue: ${draw.name}`, lines };
}

export function accountOf(entries: Numbered[]): AccountPart[] {
  const labels = standingLabels(entries);
  const draws = ofKind(entries, "draw").filter(({ draw }) => draw.kind !== "panel");
  return [
    subject(entries),
    readers(entries, labels),
    ...draws.map(({ draw }) => sample(draw, labels)),
    ...panelsIn(entries).map(({ panel, draw }) => audit(panel, draw, labels)),
    { title: "Notes", lines: ofKind(entries, "note").map(({ text, time }) => `${day(time)}: ${text}`) },
  ].filter(({ lines }) => lines.length > 0);
}
