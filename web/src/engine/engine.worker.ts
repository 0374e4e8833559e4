// Runs the WebAssembly module away from the page, so that the page never freezes.

import { serve } from "./channel";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  answer(fileLength: number): number;
  answer_length(): number;
}

type Question = { call: string; file?: Blob };

let module: WebAssembly.Module;
let engine: Exports;
let grammar: Question | undefined;

/** The crates that read workbooks import a clock and random numbers, which they use only to write. */
async function instantiate(): Promise<void> {
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    const missing = () => {
      throw new Error(`${name} is not provided`);
    };
    imports[group] = { ...imports[group], [name]: missing };
  }
  engine = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
}

function exchange(request: object, file: Uint8Array): { value?: unknown; error?: string } {
  // JSON can spell half of a surrogate pair, but Rust can't hold one.
  const whole = (_: string, value: unknown) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "�") : value);
  const json = new TextEncoder().encode(JSON.stringify(request, whole));
  const start = engine.reserve(file.length + json.length) >>> 0;
  new Uint8Array(engine.memory.buffer).set(file, start);
  new Uint8Array(engine.memory.buffer).set(json, start + file.length);
  const answer = engine.answer(file.length) >>> 0;
  return JSON.parse(new TextDecoder().decode(new Uint8Array(engine.memory.buffer, answer, engine.answer_length())));
}

async function bytesOf(file?: Blob): Promise<Uint8Array> {
  return file ? new Uint8Array(await file.arrayBuffer()) : new Uint8Array();
}

/** A module that has trapped, as it does when memory runs out, is of no more use. */
async function restart(): Promise<never> {
  await instantiate();
  if (grammar) exchange({ call: grammar.call }, await bytesOf(grammar.file));
  const message = "That was more than the page could handle, so the file was closed. Your corrections are safe.";
  throw Object.assign(new Error(message), { name: "Restart" });
}

serve(async ({ file, ...request }: Question) => {
  const bytes = await bytesOf(file);
  if (request.call === "start") {
    module = await WebAssembly.compile(bytes as BufferSource);
    return instantiate();
  }
  const { value, error } = await Promise.resolve()
    .then(() => exchange(request, bytes))
    .catch(restart);
  if (error !== undefined) throw new Error(error);
  if (request.call === "grammar") grammar = { ...request, file };
  return value;
});
