// Hosts code graders in a test, where a script stands in for the module that the sandbox imports.
import type { BuiltInGrader } from "../../model/grader.ts";
import { graderSchema } from "../../model/grader-shape.ts";
import { compile } from "./compile.ts";
import { createCodeRuntime } from "./runtime.ts";

export function loadCode(source: string) {
  const runtime = createCodeRuntime({
    compile,
    readGrader: (settings) => graderSchema.parse(settings) as BuiltInGrader,
    async evaluate(javascript) {
      const names = Object.keys(runtime.globals).join();
      const body = javascript.replace("export default", "module.default =");
      // oxlint-disable-next-line no-eval -- unlike `new Function`, this keeps the line numbers
      const run = (0, eval)(`"use strict"; (function (module, { ${names} }) { ${body}\n})`) as (
        ...given: object[]
      ) => void;
      const module = {};
      run(module, runtime.globals);
      return module;
    },
  });
  return runtime.load(source);
}
