import { amend } from "../route.js";

/** The page that a link asks for, from 1. */
export const pageOf = (linked: string | undefined, pages = Infinity): number =>
  Math.max(1, Math.min(pages, Math.floor(Number(linked)) || 1));

/** Stands at the foot of its card, and takes the reader back to the card's top. */
export function Pager({ page, pages }: { page: number; pages: number }) {
  if (pages <= 1) return null;
  const turn = (label: string, to: number) => (
    <button
      disabled={to < 1 || to > pages}
      onClick={({ currentTarget }) => {
        const card = currentTarget.closest<HTMLElement>(".card")!;
        amend({ page: String(to) });
        card.focus({ preventScroll: true });
        card.scrollIntoView();
      }}
    >
      {label}
    </button>
  );
  return (
    <nav className="actions pager" aria-label="Pages">
      <span className="hint" role="status">
        Page {page} of {pages}
      </span>
      {turn("Previous", page - 1)}
      {turn("Next", page + 1)}
    </nav>
  );
}
