/** For each atom, the atom at the other end of its double bond, or UNPAIRED. */
export type Pairing = Int16Array;
export const UNPAIRED = -1;

/**
 * Every way to give the unpaired atom `root` a double bond by shifting others along a conjugated path.
 * That one move underlies resonance (a charge changes ends) and tautomerism (a hydrogen does).
 *
 * This is the search step of Edmonds' blossom algorithm. A plain walk would miss the paths that go round
 * an odd ring, and trying all paths takes exponential time in fused ring systems.
 */
export class AlternatingPaths {
  /** The atoms that can give up their double bond to the root. */
  readonly ends: number[] = [];
  private readonly previous: Int16Array;
  private readonly isEnd: Uint8Array;
  /** The stem of the odd cycle that each atom has been contracted into. */
  private readonly base: Int16Array;

  constructor(
    neighbours: readonly (readonly number[])[],
    private readonly pairing: Pairing,
    private readonly root: number,
  ) {
    this.previous = new Int16Array(pairing.length).fill(UNPAIRED);
    this.isEnd = new Uint8Array(pairing.length);
    this.base = new Int16Array(pairing.length);
    for (let atom = 0; atom < pairing.length; atom++) this.base[atom] = atom;
    this.isEnd[root] = 1;
    for (let next = -1; next < this.ends.length; next++) {
      const atom = next < 0 ? root : this.ends[next];
      for (const other of neighbours[atom]) {
        if (pairing[other] === UNPAIRED && other !== root) continue;
        if (pairing[atom] === other || this.base[atom] === this.base[other]) continue;
        if (this.isEnd[other]) this.contractCycle(atom, other);
        else if (this.previous[other] === UNPAIRED) {
          this.previous[other] = atom;
          this.addEnd(pairing[other]);
        }
      }
    }
  }

  reaches(end: number): boolean {
    return this.isEnd[end] === 1 && end !== this.root;
  }

  /** A new pairing in which the root has a double bond and `end` has none. */
  shiftedTo(end: number): Pairing {
    const shifted = this.pairing.slice();
    shifted[end] = UNPAIRED;
    for (let atom = end; atom !== this.root;) {
      const freed = this.pairing[atom];
      atom = this.previous[freed];
      shifted[freed] = atom;
      shifted[atom] = freed;
    }
    return shifted;
  }

  private addEnd(atom: number): void {
    if (this.isEnd[atom]) return;
    this.isEnd[atom] = 1;
    this.ends.push(atom);
  }

  private contractCycle(a: number, b: number): void {
    const { base, pairing, previous } = this;
    const towardRoot = (stem: number): number => base[previous[pairing[stem]]];
    const above = new Set([base[a]]);
    for (let stem = base[a]; stem !== this.root;) above.add((stem = towardRoot(stem)));
    let common = base[b];
    while (!above.has(common)) common = towardRoot(common);

    const inCycle = new Set<number>();
    const linkBackward = (start: number, across: number): void => {
      for (let atom = start, child = across; base[atom] !== common; atom = previous[child]) {
        inCycle.add(base[atom]).add(base[pairing[atom]]);
        previous[atom] = child;
        child = pairing[atom];
      }
    };
    linkBackward(a, b);
    linkBackward(b, a);
    for (let atom = 0; atom < base.length; atom++) {
      if (!inCycle.has(base[atom])) continue;
      base[atom] = common;
      this.addEnd(atom);
    }
  }
}
