import { useMutation } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { Dialog } from "./layout.js";
import { Failure } from "./states.js";

interface Props {
  title: string;
  /** For one of many buttons, such as a row's: what it deletes. */
  subject?: string;
  onDelete: () => Promise<void>;
  /** What will be lost. */
  children: ReactNode;
}

export function DeleteButton({ title, subject, onDelete, children }: Props) {
  const [isAsking, setAsking] = useState(false);
  const deletion = useMutation({ mutationFn: onDelete });
  return (
    <>
      <button
        className={subject && "quiet"}
        aria-label={subject && `Delete ${subject}`}
        onClick={() => setAsking(true)}
      >
        Delete…
      </button>
      {isAsking && (
        <Dialog title={title} onClose={() => setAsking(false)}>
          {/* The focus starts here, so that a second Enter does not delete. */}
          <p tabIndex={-1}>{children}</p>
          <div className="actions">
            <button
              className="primary"
              disabled={deletion.isPending || deletion.isSuccess}
              onClick={() => deletion.mutate()}
            >
              Delete for good
            </button>
          </div>
          {deletion.error && <Failure title="It was not deleted" error={deletion.error} />}
        </Dialog>
      )}
    </>
  );
}
