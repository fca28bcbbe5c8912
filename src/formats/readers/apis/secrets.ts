// A payload of unknown shape may be a whole request, with its credentials and settings.
import { parseJson } from "../../../model/json.ts";

const SECRET = String.raw`(?:api|access|secret|private|subscription)[-_]?key|authorization|token|secret|password|cookie`;
const SECRET_FIELD = new RegExp(
  `(?:${SECRET}|headers?|credentials?|(?:^|[-_.])(?:auth|env|environ|environment|config|settings|url))$`,
  "i",
);
const SECRET_IN_TEXT = new RegExp(String.raw`((?:${SECRET})\\?["']?\s?[:=]\s?\\?["'])[^"'\\]*`, "gi");

export const isSecretField = (name: string) => SECRET_FIELD.test(name);

export const withoutSecrets = (value: unknown) =>
  parseJson(
    JSON.stringify(value ?? null, (field, held: unknown) => {
      if (SECRET_FIELD.test(field)) return undefined;
      return typeof held === "string" ? textWithoutSecrets(held) : held;
    }),
  );

/** For a payload that does not parse, as it was cut short or printed by Python. */
export const textWithoutSecrets = (text: string) =>
  /^\s*(?:[[{]|\w+\()/.test(text) ? text.replace(SECRET_IN_TEXT, "$1") : text;
