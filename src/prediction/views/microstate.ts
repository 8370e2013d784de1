import { flipped, microPKa, protonCount, type State } from "../../equilibrium/energy-model.js";
import { kindAt, type SiteKind } from "../../equilibrium/ionisation.js";
import { macrostateFractions } from "../../equilibrium/titration.js";
import { rounded } from "../../rounded.js";
import type { Conditions } from "../conditions.js";
import type { Prediction, Site } from "./prediction.js";
import { protonatedSites } from "../record/record.js";

/** One arrangement of protons, standing for all that are equivalent to it. */
export class Microstate {
  readonly protons: number;
  private knownKey?: string;
  private knownShare?: number;

  constructor(
    readonly molecule: Prediction,
    readonly state: State,
    private knownMultiplicity?: number,
  ) {
    this.protons = protonCount(state);
  }

  get key(): string {
    return (this.knownKey ??= `s${this.molecule.system.symmetry.keyOf(this.state)}`);
  }

  get charge(): number {
    return this.molecule.record.energetics.bareCharge + this.protons;
  }

  get multiplicity(): number {
    return (this.knownMultiplicity ??= this.molecule.system.symmetry.multiplicityOf(this.state));
  }

  get shareOfCharge(): number {
    return (this.knownShare ??= this.molecule.system.shareOf(this, this.molecule.summary.logSums));
  }

  /** Present for the main forms at pH 7.4. `Depictions.smiles` gives any. */
  get storedSmiles(): string | undefined {
    return this.molecule.record.drawn[this.state.join("")];
  }

  /** Over all the parent's sites, as drawing needs it. */
  get parentState(): boolean[] {
    return protonatedSites(this.molecule.record.frozen, this.state);
  }

  get protonatedSites(): Site[] {
    return this.molecule.sites.filter((site) => this.state[site.index] === 1);
  }

  get deprotonations(): Transition[] {
    return this.neighbours(1).map(({ site, other }) => new Transition(this, other, site));
  }

  get protonations(): Transition[] {
    return this.neighbours(0).map(({ site, other }) => new Transition(other, this, site));
  }

  fractionAt(conditions: Conditions): number {
    const molecule = this.molecule.at(conditions);
    const { shareOfCharge } = molecule === this.molecule ? this : new Microstate(molecule, this.state);
    return macrostateFractions(molecule.summary.logSums, conditions.pH)[this.protons] * shareOfCharge;
  }

  /** The distinct microstates reached by changing one of the sites that hold `held` protons. */
  private neighbours(held: number): { site: Site; other: Microstate }[] {
    const byKey = new Map<string, { site: Site; other: Microstate }>();
    for (const site of this.molecule.sites) {
      if (this.state[site.index] !== held) continue;
      const other = new Microstate(this.molecule, flipped(this.state, site.index));
      if (!byKey.has(other.key) && !this.molecule.system.isPhantom(other.state))
        byKey.set(other.key, { site, other });
    }
    return [...byKey.values()];
  }
}

/** The loss of one proton from one atom. */
export class Transition {
  constructor(
    readonly protonated: Microstate,
    readonly deprotonated: Microstate,
    readonly site: Site,
  ) {}

  get molecule(): Prediction {
    return this.protonated.molecule;
  }

  get atomIndex(): number {
    return this.site.atomIndex;
  }

  get group(): string {
    return this.site.group;
  }

  get kind(): SiteKind {
    return kindAt(this.molecule.record.energetics, this.protonated.state, this.site.index);
  }

  get microPKa(): number {
    return rounded(microPKa(this.molecule.record.energetics, this.protonated.state, this.site.index), 3);
  }

  get uncertainty(): number {
    return this.molecule.widened(this.molecule.uncertaintyAt(this.site), this.protonated.charge);
  }
}

/** The microstates that hold at least 1% at pH 7.4, largest first. Needs no search. */
export function mainForms(molecule: Prediction): Microstate[] {
  return molecule.summary.mainForms.map(
    ([digits, multiplicity]) => new Microstate(molecule, Array.from(digits, Number), multiplicity),
  );
}

/** For each number of protons on the active sites, its likeliest microstates, largest first. */
export const microstatesByProtons = (molecule: Prediction): Microstate[][] => molecule.kept(allForms);

function allForms(molecule: Prediction): Microstate[][] {
  const main = new Map(mainForms(molecule).map((microstate) => [microstate.key, microstate]));
  return molecule.system.forms.map((forms) =>
    forms
      .map(({ state, multiplicity }) => new Microstate(molecule, state, multiplicity))
      .map((microstate) => main.get(microstate.key) ?? microstate),
  );
}
