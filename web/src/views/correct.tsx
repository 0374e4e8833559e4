// Correct the parser's posts, least certain first.

import { useEffect } from "preact/hooks";
import { LookSwitch, NoFile } from "../parts/controls";
import { number } from "../parts/wording";
import { corrections } from "../state/corrections";
import { type Editing, editing, resume, skip } from "../state/editor";
import { opened } from "../state/file";
import { useStore } from "../state/store";
import { Corrections } from "./corrections";
import { Keys } from "./keys";
import { PostEditor } from "./post";
import { Tools } from "./tools";

function Desk({ now }: { now: Editing }) {
  const isKept = useStore(corrections).some(({ key }) => key === now.post.key);
  return (
    <div class="view">
      <div class="row">
        <div class="grows">
          <h2>
            {now.rank < 0 ? "This post" : `Post ${number(now.rank + 1)} of ${number(now.queueLength)}`}{" "}
            {isKept && <span class="badge">kept</span>}
          </h2>
          <p class="hint">
            {now.rank >= 0 && "Least certain first. "}
            <span class="advice">Fix what is wrong, and accept it. Every change is kept at once.</span>
          </p>
        </div>
        <LookSwitch hasHeads={false} />
        <button type="button" title="N" onClick={skip}>
          Skip
        </button>
      </div>
      <PostEditor now={now} />
      <Tools now={now} />
      <Keys />
    </div>
  );
}

export function CorrectView() {
  const [corpus, now] = [useStore(opened), useStore(editing)];
  useEffect(resume, [corpus]);
  return (
    <div class="view">
      {now ? (
        <Desk now={now} />
      ) : (
        <NoFile title={corpus ? `Nothing is left to check in ${corpus.file.name}` : "Teach the parser"}>
          Open a file, and its posts come up with the least certain first. Your corrections stay in this browser, and
          are saved as a file that parirala can learn from.
        </NoFile>
      )}
      <Corrections />
    </div>
  );
}
