export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Wanted {
  /** The atom that the label belongs to. */
  readonly anchor: Point;
  readonly width: number;
  readonly height: number;
}

const DIRECTIONS = Array.from({ length: 24 }, (_, step) => (step * Math.PI) / 12);
/** From the atom to the label's edge, in bond lengths. */
const DISTANCES = [0.35, 0.5, 0.7, 0.9, 1.3, 1.8, 2.5, 3.3, 4.2, 5.5, 7];
/** In the same unit. A line across a bond is easier to read than a value on top of it. */
const COSTS = { covering: 8, crossing: 1, nearerRival: 2, crowding: 0.6 };

export function boxAround(points: readonly Point[], margin = 0): Box {
  return grown(enclosing(points.map(({ x, y }) => ({ left: x, top: y, right: x, bottom: y }))), margin);
}

export function grown({ left, top, right, bottom }: Box, margin: number): Box {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

export function enclosing(boxes: readonly Box[]): Box {
  return boxes.reduce((all, box) => ({
    left: Math.min(all.left, box.left),
    top: Math.min(all.top, box.top),
    right: Math.max(all.right, box.right),
    bottom: Math.max(all.bottom, box.bottom),
  }));
}

export function nearestIn({ left, top, right, bottom }: Box, { x, y }: Point): Point {
  return { x: Math.max(left, Math.min(right, x)), y: Math.max(top, Math.min(bottom, y)) };
}

export function distanceTo(box: Box, point: Point): number {
  const { x, y } = nearestIn(box, point);
  return Math.hypot(x - point.x, y - point.y);
}

function overlaps(first: Box, second: Box): boolean {
  return (
    first.left < second.right &&
    second.left < first.right &&
    first.top < second.bottom &&
    second.top < first.bottom
  );
}

/** Points along the line that would tie a label to its atom, from outside the atom's own symbol. */
function leaderSteps(anchor: Point, box: Box, bondLength: number): Point[] {
  const [end, length] = [nearestIn(box, anchor), distanceTo(box, anchor)];
  const steps: Point[] = [];
  for (let along = 0.8 * bondLength; along < length; along += bondLength / 3) {
    const part = along / length;
    steps.push({ x: anchor.x + part * (end.x - anchor.x), y: anchor.y + part * (end.y - anchor.y) });
  }
  return steps;
}

/** Gives each label in turn the nearest place that covers no ink and no earlier label, away from other atoms. */
export function placeLabels(
  wanted: readonly Wanted[],
  ink: readonly Box[],
  atoms: readonly Point[],
  bondLength: number,
): Box[] {
  const placed: Box[] = [];
  const leaders: Box[] = [];
  for (const { anchor, width, height } of wanted) {
    const reach = boxAround([anchor], DISTANCES.at(-1)! * bondLength + width);
    const obstacles = [...ink, ...placed, ...leaders].filter((box) => overlaps(box, reach));
    const others = atoms.filter((atom) => atom !== anchor && distanceTo(reach, atom) === 0);
    // A reader gives a value to the nearest marked atom.
    const rivals = wanted.map((other) => other.anchor).filter((other) => other !== anchor);
    let best = { box: reach, cost: Infinity };
    for (const distance of DISTANCES) {
      if (distance >= best.cost) break;
      for (const angle of DIRECTIONS) {
        const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
        const toEdge = Math.min(width / 2 / Math.abs(cos), height / 2 / Math.abs(sin));
        const left = anchor.x + cos * (distance * bondLength + toEdge) - width / 2;
        const top = anchor.y + sin * (distance * bondLength + toEdge) - height / 2;
        const box = { left, top, right: left + width, bottom: top + height };
        const covered = obstacles.filter((other) => overlaps(box, other)).length;
        let cost = distance + (covered > 0 ? COSTS.covering + covered : 0);
        if (cost >= best.cost) continue;
        for (const atom of others)
          cost += COSTS.crowding * Math.exp((-2 * distanceTo(box, atom)) / bondLength);
        if (rivals.some((rival) => distanceTo(box, rival) < distanceTo(box, anchor)))
          cost += COSTS.nearerRival;
        const steps = leaderSteps(anchor, box, bondLength);
        cost +=
          COSTS.crossing *
          steps.filter((step) => obstacles.some((other) => distanceTo(other, step) === 0)).length;
        if (cost < best.cost) best = { box, cost };
      }
    }
    placed.push(best.box);
    leaders.push(...leaderSteps(anchor, best.box, bondLength).map((step) => boxAround([step], 2)));
  }
  return placed;
}
