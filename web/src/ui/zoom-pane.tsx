import {
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  type PointerEvent,
  type ReactNode,
} from "react";
import { useSize } from "./chart.js";

/** A figure opens whole only if its text stays this near to its own size. */
const READABLE = 0.85;
const MAX_SCALE = 2.5;
const STEP = 1.3;
/** A pointer that moves fewer pixels than this has clicked. */
const SLACK = 5;

interface Point {
  x: number;
  y: number;
}

interface Props {
  label: string;
  width: number;
  height: number;
  /** The point of the figure to bring to the middle. */
  centre: Point;
  /** A figure that fills the width that it is given. */
  children: ReactNode;
}

/** Zooms by buttons or Ctrl and the wheel. It pans as a scrolling box, so touch and keys work as anywhere. */
export function ZoomPane({ label, width, height, centre, children }: Props) {
  const pane = useRef<HTMLDivElement>(null);
  const room = useSize(pane).width;
  const [chosen, setChosen] = useState<number>();
  const whole = Math.min(1, room / width, (0.8 * innerHeight) / height);
  const scale = chosen ?? (room / width >= READABLE ? Math.min(1, room / width) : 1);

  /** A point of the figure, and the place in the pane where it must stay while the scale changes. */
  const anchor = useRef<{ point: Point; place: Point }>(null);
  const recentre = useEffectEvent(() => scrollTo(pane.current!, centre, middleOf(pane.current!), scale));
  useLayoutEffect(() => recentre(), [centre.x, centre.y, room]);
  useLayoutEffect(() => {
    if (anchor.current) scrollTo(pane.current!, anchor.current.point, anchor.current.place, scale);
    anchor.current = null;
  }, [scale]);

  function zoom(to: number, place = middleOf(pane.current!)) {
    const { scrollLeft, scrollTop } = pane.current!;
    anchor.current = {
      point: { x: (scrollLeft + place.x) / scale, y: (scrollTop + place.y) / scale },
      place,
    };
    setChosen(Math.max(whole, Math.min(MAX_SCALE, to)));
  }
  const onWheel = useEffectEvent((event: WheelEvent) => {
    // A pinch on a touch pad arrives in this way too.
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { left, top } = pane.current!.getBoundingClientRect();
    zoom(scale * Math.exp(-event.deltaY / 300), { x: event.clientX - left, y: event.clientY - top });
  });
  useEffect(() => {
    // React's own listener is passive, and could not keep the page from zooming.
    const listening = new AbortController();
    pane.current!.addEventListener("wheel", (event) => onWheel(event), {
      passive: false,
      signal: listening.signal,
    });
    return () => listening.abort();
  }, []);

  const grip = useRef<{ pointer: Point; scroll: Point }>(null);
  function drag({ buttons, clientX, clientY, currentTarget, pointerId }: PointerEvent<HTMLDivElement>) {
    if (!grip.current || buttons !== 1) return;
    const { pointer, scroll } = grip.current;
    // Capturing sends the click to the pane, so a drag opens nothing.
    if (Math.hypot(clientX - pointer.x, clientY - pointer.y) > SLACK)
      currentTarget.setPointerCapture(pointerId);
    currentTarget.scrollTo(scroll.x + pointer.x - clientX, scroll.y + pointer.y - clientY);
  }

  return (
    <div className="zoom">
      <div className="actions" role="group" aria-label={`Zoom ${label}`}>
        <button aria-label="Zoom out" onClick={() => zoom(scale / STEP)}>
          −
        </button>
        <button aria-label="Zoom in" onClick={() => zoom(scale * STEP)}>
          +
        </button>
        <button onClick={() => zoom(whole)}>Fit</button>
      </div>
      <div
        className="pane"
        ref={pane}
        onPointerDown={({ pointerType, clientX: x, clientY: y, target, currentTarget: box }) => {
          const isOnFigure = pointerType === "mouse" && target !== box;
          grip.current = isOnFigure
            ? { pointer: { x, y }, scroll: { x: box.scrollLeft, y: box.scrollTop } }
            : null;
        }}
        onPointerMove={drag}
        onPointerUp={() => (grip.current = null)}
        onDragStart={(event) => event.preventDefault()}
      >
        <div style={{ width: Math.floor(scale * width) }}>{children}</div>
      </div>
    </div>
  );
}

const middleOf = ({ clientWidth, clientHeight }: Element): Point => ({
  x: clientWidth / 2,
  y: clientHeight / 2,
});

function scrollTo(pane: Element, point: Point, place: Point, scale: number): void {
  pane.scrollTo(point.x * scale - place.x, point.y * scale - place.y);
}
