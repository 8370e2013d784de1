import { toDegrees, toRadians, Vector3 } from "@math.gl/core/matrix";

/** In Å, or in a flat drawing's own unit. */
export type Position = readonly number[];

export const vector = ([x, y, z]: Position) => new Vector3(x, y, z);

export const towards = (from: Position, to: Position) => vector(to).subtract(vector(from)).normalize();

export const distance = (a: Position, b: Position): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

export const mixed = (along: Vector3, across: Vector3, degrees: number) =>
  along
    .clone()
    .scale(Math.cos(toRadians(degrees)))
    .addScaledVector(across, Math.sin(toRadians(degrees)));

/** The unit vector at right angles to `axis` that is nearest to the first hint that gives one. */
export function perpendicular(axis: Vector3, ...hints: Vector3[]): Vector3 {
  return [...hints, new Vector3(1, 0, 0), new Vector3(0, 1, 0)]
    .map((hint) => hint.clone().addScaledVector(axis, -hint.dot(axis)))
    .find((rest) => rest.len() > 0.01)!
    .normalize();
}

/** Directions at `angle` to `axis`, turned about it from the side of `start`. */
export function cone(axis: Vector3, start: Vector3, angle: number, turns: readonly number[]): Vector3[] {
  const quarterTurn = axis.clone().cross(start);
  return turns.map((turn) => mixed(axis, mixed(start, quarterTurn, turn), angle));
}

export function turnedAbout(centre: Position, neighbour: Position, place: Position, turn: number): Vector3 {
  const [axis, arm] = [towards(centre, neighbour), vector(place).subtract(vector(centre))];
  const [direction] = cone(axis, perpendicular(axis, arm), toDegrees(axis.angle(arm)), [turn]);
  return direction.scale(arm.len()).add(vector(centre));
}

/**
 * In a flat drawing: `count` places that share the widest gap between the centre's bonds evenly. With `beside`,
 * the wider gap next to that ligand, unless the bonds leave half the circle free.
 */
export function fanOut(
  centre: Position,
  ligands: readonly Position[],
  count: number,
  beside?: Position,
): Position[] {
  const [x, y] = centre;
  const length = ligands.length > 0 ? Math.hypot(ligands[0][0] - x, ligands[0][1] - y) : 1;
  const angleOf = (ligand: Position) => Math.atan2(ligand[1] - y, ligand[0] - x);
  const angles = ligands.map(angleOf).sort((a, b) => a - b);
  const gaps = angles.map((angle, index) => (angles[index + 1] ?? angles[0] + 2 * Math.PI) - angle);
  const isOpen = (gap: number, index: number) =>
    !beside ||
    gap > Math.PI ||
    [angles[index], angles[(index + 1) % angles.length]].includes(angleOf(beside));
  const open = gaps.map((gap, index) => (isOpen(gap, index) ? gap : 0));
  const widest = open.indexOf(Math.max(...open));
  const [start, step] =
    widest < 0 ? [0, (2 * Math.PI) / count] : [angles[widest], gaps[widest] / (count + 1)];
  return Array.from({ length: count }, (_, place) => start + (place + 1) * step).map((angle) => [
    x + length * Math.cos(angle),
    y + length * Math.sin(angle),
    0,
  ]);
}
