import { useEffect, useId, useLayoutEffect, useRef, type ReactNode } from "react";

interface CardProps {
  title: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Card({ title, actions, children }: CardProps) {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id} tabIndex={-1}>
      <header>
        <h2 id={id}>{title}</h2>
        {actions && <div className="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

/** A view's heading, which also names the tab. */
export function Heading({
  title,
  actions,
  children,
}: {
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}) {
  useEffect(() => {
    document.title = `${title} · Protomer`;
    return () => void (document.title = "Protomer");
  }, [title]);
  return (
    <div className="heading">
      <div>
        <h1>{title}</h1>
        {children}
      </div>
      {actions && <div className="actions">{actions}</div>}
    </div>
  );
}

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  children: ReactNode;
}

/** Modal for as long as it is rendered. The browser traps the focus and closes it on Escape. */
export function Dialog({ title, onClose, wide, children }: DialogProps) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  // Before the effects of its content, which may measure itself: a closed dialog has no size.
  useLayoutEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} className={wide ? "dialog wide" : "dialog"} aria-labelledby={id} onClose={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
      <button className="quiet close" onClick={() => dialog.current!.close()}>
        Close
      </button>
    </dialog>
  );
}

export function Statistic({ label, value, note }: { label: ReactNode; value: string; note?: string }) {
  return (
    <div className="statistic">
      <dt>{label}</dt>
      <dd>
        <strong>{value}</strong>
        {note && <small>{note}</small>}
      </dd>
    </div>
  );
}

export const PKa = () => (
  <>
    p<i>K</i>
    <sub>a</sub>
  </>
);
