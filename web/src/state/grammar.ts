// The grammar in use.

import type { Grammar } from "../engine/calls";
import { call } from "../engine/engine";
import { fetchFile } from "../engine/network";
import MODELS from "../models.json";
import { checkSize, reopen } from "./file";
import { complain, notice } from "./page";
import { Store } from "./store";

export type Model = (typeof MODELS)[number];

const CHOICE_KEY = "parirala.model";

export const grammar = new Store<(Grammar & { title: string; model?: Model }) | undefined>(undefined);

/** The latest choice, while it is on its way. */
export const awaited = new Store<{ title: string } | undefined>(undefined);

const fetched = new Map<Model, Blob>();

async function use(title: string, get: () => Promise<Blob>, model?: Model): Promise<void> {
  const choice = { title };
  awaited.value = choice;
  try {
    const file = await get();
    if (awaited.value !== choice) return;
    const answer = await call("grammar", { file }).catch((error: Error) => {
      throw new Error(`${title}: ${error.message}`);
    });
    grammar.value = { ...answer, title, model };
    notice.value = "";
    void reopen();
  } catch (error) {
    complain(error as Error);
  } finally {
    if (awaited.value === choice) awaited.value = undefined;
  }
}

export async function chooseModel(model: Model): Promise<void> {
  const get = async () => {
    const file = fetched.get(model) ?? (await fetchFile(`${model.name}.grammar`));
    fetched.set(model, file);
    return file;
  };
  await use(model.title, get, model);
  try {
    if (grammar.value?.model === model) localStorage.setItem(CHOICE_KEY, model.name);
  } catch {
    // The page works without remembering the choice.
  }
}

export function openGrammar(file: File): Promise<void> {
  return use(file.name, async () => {
    checkSize(file);
    return file;
  });
}

/** The model that was chosen last time, or else the first. */
export async function chooseUsualModel(): Promise<void> {
  const name = await Promise.resolve()
    .then(() => localStorage.getItem(CHOICE_KEY))
    .catch(() => null);
  const model = MODELS.find((model) => model.name === name) ?? MODELS[0];
  if (model) await chooseModel(model);
}
