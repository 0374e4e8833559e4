// Small controls that several views use.

import type { ComponentChildren } from "preact";
import { openFile, openSample } from "../state/file";
import { grammar } from "../state/grammar";
import { LOOKS, type Look, look } from "../state/page";
import { useStore } from "../state/store";

interface SwitchProps<Value extends string> {
  label: string;
  choices: Record<Value, string>;
  value: Value;
  onChoose(value: NoInfer<Value>): void;
}

/** A row of buttons, of which one is pressed. */
export function Switch<Value extends string>({ label, choices, value, onChoose }: SwitchProps<Value>) {
  return (
    <fieldset class="switch" aria-label={label}>
      {(Object.keys(choices) as Value[]).map((choice) => (
        <button key={choice} type="button" aria-pressed={choice === value} onClick={() => onChoose(choice)}>
          {choices[choice]}
        </button>
      ))}
    </fieldset>
  );
}

export function LookSwitch({ hasHeads = true }) {
  const chosen = useStore(look);
  const { heads, ...headless } = LOOKS;
  const choose = (value: Look) => {
    look.value = value;
  };
  const choices = (hasHeads ? LOOKS : headless) as typeof LOOKS;
  return <Switch label="How to draw" choices={choices} value={chosen in choices ? chosen : "tree"} onChoose={choose} />;
}

export function Legend() {
  return (
    <ul class="legend" aria-label="Languages">
      {useStore(grammar)?.languages.map(({ code, colour }) => (
        <li key={code} style={{ "--language": colour }}>
          {code}
        </li>
      ))}
    </ul>
  );
}

/** Asks the user for a file. */
export function pickFile(onPick: (file: File) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && onPick(input.files[0]);
  input.click();
}

/** What a view shows until it has a file. */
export function NoFile({ title, children }: { title: string; children: ComponentChildren }) {
  const isWaiting = !useStore(grammar);
  return (
    <section class="card empty">
      <h2>{title}</h2>
      <p>{children}</p>
      <div class="row">
        <button type="button" class="primary" disabled={isWaiting} onClick={() => pickFile(openFile)}>
          Open a file…
        </button>
        <button type="button" disabled={isWaiting} onClick={openSample}>
          Try a Taglish sample
        </button>
      </div>
      <p class="hint">Or drop a file anywhere on this page. It stays on your machine.</p>
    </section>
  );
}

/** A pattern's error has a caret under the fault, so its lines must keep their spaces. */
export function Problem({ message }: { message?: string }) {
  if (!message) return null;
  return (
    <p class={message.includes("\n") ? "problem code" : "problem"} role="alert">
      {message}
    </p>
  );
}
