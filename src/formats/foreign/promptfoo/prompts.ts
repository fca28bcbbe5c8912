// Prompts become the tasks' inputs, and each pair of provider and prompt an agent.
import type { Agent } from "../../../model/agent.ts";
import { isObject, parseJson, type JsonObject } from "../../../model/json.ts";
import type { Json } from "../../../model/trace.ts";
import { clip } from "../../../model/words.ts";
import { parseModel } from "../../../providers/model.ts";
import { checkNesting } from "../../nesting.ts";
import { asText, filledText } from "../../readers/values.ts";
import { namer, NotCarried, type Importing } from "../context.ts";
import { contentOf, isReference, pathOf } from "./files.ts";
import { render } from "./template.ts";
import { many, objectOf } from "./tests.ts";

export interface Prompt {
  label: string;
  template: string;
  system?: string;
}

const BARE_PATH = /^[\w./-]+\.(?:txt|md|j2|json|ya?ml|[cm]?[jt]s|py)(?::\w+)?$/;

export function promptsOf(prompts: Json | undefined, importing: Importing): Prompt[] {
  const entries = isObject(prompts) ? Object.entries(prompts).map(([id, label]) => ({ id, label })) : many(prompts);
  const unique = namer();
  return entries.flatMap((entry) => {
    const { raw, id, label } = objectOf(entry);
    const source = asText(raw ?? id ?? entry);
    const read = (): Json[] => {
      if (!isReference(source) && !BARE_PATH.test(source)) return [source];
      const content = contentOf(source, importing);
      if (!pathOf(source).endsWith(".txt")) return [content];
      return asText(content)
        .split(/^[ \t]*---[ \t\r]*$/m)
        .flatMap((part) => part.trim() || []);
    };
    return (importing.attempt(`The prompt ${clip(source, 60)}`, read) ?? []).map((content) => {
      const prompt = fromContent(content, importing);
      return { ...prompt, label: unique(filledText(label) ?? clip(prompt.template.replace(/\s+/g, " "), 40)) };
    });
  });
}

function fromContent(content: Json, importing: Importing): Omit<Prompt, "label"> {
  const list = typeof content === "string" ? parseJson(content) : content;
  checkNesting(list, "A prompt");
  const messages = Array.isArray(list) ? list.map(objectOf) : [];
  if (messages.length === 0 || !messages.every(({ role }) => role)) return { template: asText(content) };
  const [first, ...rest] = messages;
  const system = first?.role === "system" && !/\{[{%]/.test(asText(first.content)) ? asText(first.content) : undefined;
  const others = system === undefined ? messages : rest;
  if (others.length === 1) return { system, template: asText(others[0]?.content) };
  importing.notes.add("A chat prompt's messages are joined into one input, each after its role.");
  return { system, template: others.map(({ role, content }) => `${asText(role)}: ${asText(content)}`).join("\n\n") };
}

export const inputOf = ({ template }: Prompt, vars: JsonObject, { prefix, suffix }: JsonObject) =>
  render(asText(prefix) + template + asText(suffix), vars);

const idOf = (provider: Json | undefined) =>
  isObject(provider) ? (filledText(provider.id) ?? Object.keys(provider)[0] ?? "") : asText(provider);

/** "openai:chat:gpt-4o" is "openai/gpt-4o". Undefined for a provider that cannot be called from here. */
export function modelOf(provider: Json | undefined): string | undefined {
  const [, maker, name] = /^(\w+):(?:(?:chat|messages|responses):)?(.+)$/.exec(idOf(provider)) ?? [];
  const model = /^(?:embeddings?|image|assistant|realtime|completion):/.test(name ?? "")
    ? undefined
    : parseModel(`${maker}/${name}`);
  return model && `${model.provider}/${model.name}`;
}

export function agentsOf(providers: Json | undefined, prompts: Prompt[], importing: Importing): Agent[] {
  const unique = namer();
  return many(providers).flatMap((provider) => {
    const id = clip(idOf(provider).replace(/^(https?:)\/\/.*/, "$1"), 60);
    const convert = () => {
      const model = modelOf(provider);
      if (!model) throw new NotCarried("It cannot be called from here. Open its results file to grade it.");
      const { label, config } = objectOf(provider);
      const settings = Object.keys(objectOf(config)).join(", ");
      if (settings) importing.notes.add(`The settings of ${id} are not carried over: ${settings}.`);
      const name = filledText(label) ?? model;
      if (prompts.length < 2) return [{ name: unique(name), model, instructions: prompts[0]?.system }];
      return prompts.map(({ label: prompt, system }) => ({
        name: unique(`${name} · ${prompt}`),
        model,
        instructions: system,
        prompt,
      }));
    };
    return (importing.attempt(`The provider ${id}`, convert) ?? []).map((agent) => ({
      ...agent,
      type: "model" as const,
    }));
  });
}
