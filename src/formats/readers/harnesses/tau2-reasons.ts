// Puts the checks that tau2-bench recorded as failed into words, for each score that they lowered.
import { fieldsOf, filledText, objectsOf, asText } from "../values.ts";
import type { Fields } from "../fields.ts";

export function scoreReasons(info: Fields, criteria: Fields): Record<string, string> | undefined {
  if (info.reward === 1) return undefined;
  const unmet = (checks: unknown, flag = "met") => objectsOf(checks).filter((check) => check[flag] === false);
  const failed: Record<string, string[]> = {
    DB: fieldsOf(info.db_check).db_match === false ? ["The database did not end as expected."] : [],
    ENV_ASSERTION: unmet(info.env_assertions).map(
      (check) => `The check ${asText(fieldsOf(check.env_assertion).func_name)} failed.`,
    ),
    ACTION: unmet(info.action_checks, "action_match").map(
      ({ action }) => `No call matched the expected ${asText(fieldsOf(action).name)}.`,
    ),
    COMMUNICATE: unmet(info.communicate_checks).map((check) => `The agent never said “${asText(check.info)}”.`),
    NL_ASSERTION: unmet(info.nl_assertions).map((check) => `Not met: “${asText(check.nl_assertion)}”`),
  };
  // The harness also records checks that have no part in the reward.
  const basis = info.reward_basis;
  const parts = Object.entries(failed).filter(([name]) => !Array.isArray(basis) || basis.includes(name));
  const reward = parts.flatMap(([, sentences]) => sentences);
  const note = filledText(fieldsOf(info.info).note);
  if (note) reward.push(note.replace(/\.?$/, "."));
  const aims = objectsOf(info.nl_assertions).length === 0 ? criteria.nl_assertions : undefined;
  if (reward.length > 0 && Array.isArray(aims) && aims.length > 0)
    reward.push(`The task's aims, which the harness did not check: ${aims.map((aim) => `“${asText(aim)}”`).join(" ")}`);
  const reasons = [["reward", reward] as const, ...parts].filter(([, sentences]) => sentences.length > 0);
  return reasons.length > 0 ? Object.fromEntries(reasons.map(([name, all]) => [name, all.join(" ")])) : undefined;
}
