// Progress and errors, which float over whatever view is showing.

import { cancel, jobs } from "../state/jobs";
import { notice } from "../state/page";
import { useStore } from "../state/store";

export function Status() {
  const message = useStore(notice);
  const dismiss = () => {
    notice.value = "";
  };
  return (
    <div class="status">
      {useStore(jobs).map(({ kind, title, share, detail }) => (
        <div key={kind} class="job">
          <p>
            <b>{title}</b> <span class="hint">{detail}</span>
          </p>
          {share === undefined ? (
            <progress key="unknown" aria-label={title} />
          ) : (
            <progress aria-label={title} value={share} />
          )}
          <button type="button" onClick={() => cancel(kind)}>
            Cancel
          </button>
        </div>
      ))}
      {message && (
        <div class="problem" role="alert">
          <p>{message}</p>
          <button type="button" onClick={dismiss}>
            Dismiss
          </button>
        </div>
      )}
    </div>
  );
}
