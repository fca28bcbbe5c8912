// Puts the checks that tau2-bench recorded as failed into words, for each score that they lowered.
import { fieldsOf, filledText, objectsOf, asText, listOf } from "../values.ts";
import type { Fields } from "../fields.ts";

const joined = (one: string, other: string) => (one && other ? `${one} ${other}` : one || other);

function unmet(checks: unknown, describe: (check: Fields) => string, flag = "met"): string {
  let said = "";
  for (const check of listOf(checks))
    if (fieldsOf(check)[flag] === false) said = joined(said, describe(fieldsOf(check)));
  return said;
}

/** Each part of the reward, with what it says of its failed checks. */
const PARTS: { name: string; faultsIn: (info: Fields) => string }[] = [
  {
    name: "DB",
    faultsIn: (info) => (fieldsOf(info.db_check).db_match === false ? "The database did not end as expected." : ""),
  },
  {
    name: "ENV_ASSERTION",
    faultsIn: (info) =>
      unmet(info.env_assertions, (check) => `The check ${asText(fieldsOf(check.env_assertion).func_name)} failed.`),
  },
  {
    name: "ACTION",
    faultsIn: (info) =>
      unmet(
        info.action_checks,
        ({ action }) => `No call matched the expected ${asText(fieldsOf(action).name)}.`,
        "action_match",
      ),
  },
  {
    name: "COMMUNICATE",
    faultsIn: (info) => unmet(info.communicate_checks, (check) => `The agent never said “${asText(check.info)}”.`),
  },
  {
    name: "NL_ASSERTION",
    faultsIn: (info) => unmet(info.nl_assertions, (check) => `Not met: “${asText(check.nl_assertion)}”`),
  },
];

export function scoreReasons(info: Fields, criteria: Fields): Record<string, string> | undefined {
  if (info.reward === 1) return undefined;
  const reasons: Record<string, string> = { reward: "" };
  let reward = "";
  // The harness also records checks that have no part in the reward.
  const basis = info.reward_basis;
  for (const { name, faultsIn } of PARTS) {
    const faults = !Array.isArray(basis) || basis.includes(name) ? faultsIn(info) : "";
    if (faults) reasons[name] = faults;
    reward = joined(reward, faults);
  }
  reward = joined(reward, filledText(fieldsOf(info.info).note)?.replace(/\.?$/, ".") ?? "");
  if (reward === "") return undefined;
  const aims = objectsOf(info.nl_assertions).length === 0 ? listOf(criteria.nl_assertions) : [];
  if (aims.length > 0)
    reward += ` The task's aims, which the harness did not check: ${aims.map((aim) => `“${asText(aim)}”`).join(" ")}`;
  reasons.reward = reward;
  return reasons;
}
