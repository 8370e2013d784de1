/** Tripos types as Corina gives them: only six-membered rings are aromatic, and other rings keep their double bonds. */
import { AROMATIC, type ConnectionTable, type DrawnAtom, type DrawnBond } from "../../chem/molfile/table.js";
import { across, type BondsAt, bondsByAtom } from "../../chem/molfile/valences.js";

const RING_SIZE = 6;

export class TriposTypes {
  private readonly bondsAt: BondsAt;
  private readonly aromatic: Set<DrawnBond>;

  constructor(table: ConnectionTable) {
    this.bondsAt = bondsByAtom(table);
    this.aromatic = new Set([
      ...table.bonds.filter(({ order }) => order === AROMATIC),
      ...this.aromaticRings(table).flat(),
    ]);
  }

  ofBond(bond: DrawnBond): string {
    if (this.aromatic.has(bond)) return "ar";
    const isAmide = bond.atoms.some(
      (atom) => this.ofAtom(atom) === "N.am" && this.isCarbonyl(across(bond, atom)),
    );
    return isAmide ? "am" : String(bond.order);
  }

  ofAtom(atom: DrawnAtom): string {
    const { symbol, charge } = atom;
    const neighbours = this.neighbours(atom);
    const isAromatic = this.bondsAt.get(atom)!.some((bond) => this.aromatic.has(bond));
    const hybrid = isAromatic ? "ar" : String(Math.max(1, 3 - this.piBonds(atom)));
    const oxygens = neighbours.filter((other) => other.symbol === "O" && this.isEnd(other)).length;
    switch (symbol) {
      case "C":
        return this.isGuanidinium(atom) ? "C.cat" : `C.${hybrid}`;
      case "N":
        if (oxygens > 1 || neighbours.some((other) => this.isGuanidinium(other))) return "N.pl3";
        if (hybrid !== "3") return `N.${hybrid}`;
        if (charge > 0) return "N.4";
        if (neighbours.some((other) => this.isCarbonyl(other))) return "N.am";
        return neighbours.some((other) => this.piBonds(other) > 0) ? "N.pl3" : "N.3";
      case "O":
        if (this.isOxyanionEnd(atom)) return "O.co2";
        return hybrid !== "3" ||
          (charge < 0 && neighbours.some((other) => other.symbol === "N" && this.ofAtom(other) === "N.pl3"))
          ? "O.2"
          : "O.3";
      case "S":
        if (oxygens > 0 && neighbours.length > 2) return neighbours.length > 3 ? "S.o2" : "S.o";
        return hybrid === "3" ? "S.3" : "S.2";
      case "P":
        return "P.3";
      default:
        return symbol === "D" || symbol === "T" ? "H" : symbol;
    }
  }

  neighbours(atom: DrawnAtom): DrawnAtom[] {
    return this.bondsAt.get(atom)!.map((bond) => across(bond, atom));
  }

  private piBonds(atom: DrawnAtom): number {
    return this.bondsAt
      .get(atom)!
      .reduce((sum, { order }) => sum + (order === 2 || order === 3 ? order - 1 : 0), 0);
  }

  /** An atom with one neighbour and no hydrogen, drawn or not. */
  private isEnd(atom: DrawnAtom): boolean {
    return this.neighbours(atom).length === 1 && (atom.charge < 0 || this.piBonds(atom) > 0);
  }

  private isCarbonyl(atom: DrawnAtom): boolean {
    const isOxo = (bond: DrawnBond) => bond.order === 2 && across(bond, atom).symbol === "O";
    return atom.symbol === "C" && this.bondsAt.get(atom)!.some(isOxo);
  }

  /** Either oxygen of a carboxylate, or any that shares the charge of a phosphate. */
  private isOxyanionEnd(atom: DrawnAtom): boolean {
    if (atom.symbol !== "O" || !this.isEnd(atom)) return false;
    const [centre] = this.neighbours(atom);
    const ends = this.neighbours(centre).filter((other) => other.symbol === "O" && this.isEnd(other));
    return (
      ["C", "P"].includes(centre.symbol) &&
      ends.some(({ charge }) => charge < 0) &&
      ends.some(({ charge }) => charge === 0)
    );
  }

  private isGuanidinium(atom: DrawnAtom): boolean {
    const bonds = this.bondsAt.get(atom)!;
    return (
      atom.symbol === "C" &&
      bonds.filter((bond) => across(bond, atom).symbol === "N" && !this.aromatic.has(bond)).length === 3 &&
      bonds.some((bond) => bond.order === 2 && across(bond, atom).charge > 0)
    );
  }

  /** Rings in which every atom has a double bond, within the ring or within another such ring. */
  private aromaticRings({ atoms }: ConnectionTable): DrawnBond[][] {
    const unvisited = new Set(
      atoms.filter((atom) => ["C", "N"].includes(atom.symbol) && this.piBonds(atom) === 1),
    );
    let rings: DrawnBond[][] = [];
    const extend = (start: DrawnAtom, atom: DrawnAtom, path: DrawnBond[]): void => {
      for (const bond of this.bondsAt.get(atom)!) {
        const next = across(bond, atom);
        if (path.length === RING_SIZE - 1) {
          if (next === start) rings.push([...path, bond]);
        } else if (unvisited.has(next) && !path.some((passed) => passed.atoms.includes(next))) {
          extend(start, next, [...path, bond]);
        }
      }
    };
    for (const start of unvisited) {
      unvisited.delete(start);
      extend(start, start, []);
    }
    for (let count = Infinity; rings.length < count;) {
      count = rings.length;
      const paired = new Set(rings.flat().flatMap(({ atoms, order }) => (order === 2 ? atoms : [])));
      rings = rings.filter((ring) => ring.every((bond) => bond.atoms.every((atom) => paired.has(atom))));
    }
    return rings;
  }
}
