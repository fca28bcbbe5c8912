// The simulated judge. It codes the scripted verbatims rightly, but for delivery charges, until it is told about them.
import { fail, pass, unscored } from "../../graders/check.ts";
import type { GraderOf } from "../../model/grader.ts";
import type { Trace } from "../../model/trace.ts";
import type { Verdict } from "../../model/verdict.ts";
import { verbatimOf } from "../../review/panel/votes.ts";
import { SHOWN, UNSEEN } from "./verbatims.ts";

const MONEY = /\b(?:money|fees?|charges?|costs?|postage|pay\w*|paid)\b/i;
const SHIPPING = /deliver|shipping|courier/i;
const ALL_MONEY = /\b(?:money|fees?|charges|postage|any\w*|every\w*|all)\b/i;
const NARROWED = /\b(?:slow|late|speed|careless|except|excluding|but not|other than)\b/i;

function sendsChargesToPrice(rule: string): boolean {
  if (/\b(?:not|never) (?:as |under )?price\b/i.test(rule)) return false;
  if (/^\W*delivery\s*[=:]/i.test(rule) && NARROWED.test(rule)) return true;
  if (/^\W*price\s*[=:]/i.test(rule)) return SHIPPING.test(rule) || ALL_MONEY.test(rule);
  return /\bprice\b/i.test(rule) && MONEY.test(rule);
}

const DENIED = /\b(?:not|never|no|except|excluding|other than)\b[^,;.]*/gi;
const CODES = [/\bprice\b/i, /\bdelivery\b/i, /\bquality\b/i, /\bsupport\b/i];

function sendsChargesToDelivery(rule: string): boolean {
  if (/^\W*price\s*[=:]/i.test(rule))
    return (rule.match(DENIED) ?? []).some(
      (denied) => SHIPPING.test(denied) && !NARROWED.test(denied.replace(/^\w+/, "")),
    );
  return /^\W*delivery\s*[=:]/i.test(rule) && !/\bprice\b/i.test(rule) && MONEY.test(rule.replace(DENIED, ""));
}

function knowsOfCharges({ criterion, referenceText = "", rubric = [], examples = [] }: GraderOf<"judge">): boolean {
  const taught = examples.map(({ text, pass: passes, reason = "" }) => (passes ? `${text} ${reason}` : reason));
  const rules = [criterion, referenceText, ...rubric].flatMap((text) => text.split("\n"));
  return !rules.some(sendsChargesToDelivery) && [...rules, ...taught].some(sendsChargesToPrice);
}

export function simulatedJudge(judge: GraderOf<"judge">, trace: Trace): Verdict {
  const known = [...SHOWN, ...Object.values(UNSEEN)].find(({ text }) => text === verbatimOf(trace));
  if (!known) return unscored("I know only this lesson's scripted verbatims.");
  const codeframe = [judge.criterion, judge.referenceText, ...(judge.rubric ?? [])].join(" ");
  if (!CODES.every((name) => name.test(codeframe)))
    return unscored("The codeframe needs all four codes: Price, Delivery, Quality and Support.");
  const code = known.blindSpot && !knowsOfCharges(judge) ? known.lure : known.right;
  return (trace.answer === code ? pass : fail)(`By this codeframe, I would code it ${code}.`);
}
