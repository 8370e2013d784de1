/**
 * The free energy of every microstate, in log10 units. With n[i] = 1 where site i holds its proton,
 * G = Σ n[i]·(pH − pKa[i]) + Σ_{i<j} coupling[i][j]·n[i]·n[j].
 */
export interface EnergyModel {
  /** Each site's pKa while every other site is empty. */
  readonly pKa: readonly number[];
  /** How far a proton on one site lowers the pKa of another. Symmetric; the diagonal is never read. */
  readonly coupling: readonly (readonly number[])[];
}

/** 1 for each site that holds its proton, 0 for each that does not. */
export type State = readonly number[];

export interface PHRange {
  readonly min: number;
  readonly max: number;
}

export function exp10(exponent: number): number {
  return Math.exp(exponent * Math.LN10);
}

export function protonCount(state: State): number {
  return state.reduce((sum, held) => sum + held, 0);
}

export function flipped(state: State, site: number): State {
  return state.with(site, 1 - state[site]);
}

/** The pKa of one site while the others stay as they are in `state`. */
export function microPKa(model: EnergyModel, state: State, site: number): number {
  const coupling = model.coupling[site];
  let pKa = model.pKa[site];
  for (let other = 0; other < state.length; other++) {
    if (state[other] && other !== site) pKa -= coupling[other];
  }
  return pKa;
}

/** log10 of a state's Boltzmann weight at pH 0. At any other pH, subtract pH for each proton. */
export function logWeight(model: EnergyModel, state: State): number {
  let sum = 0;
  for (let site = 0; site < state.length; site++) {
    if (!state[site]) continue;
    sum += model.pKa[site];
    for (let other = 0; other < site; other++) sum -= state[other] * model.coupling[site][other];
  }
  return sum;
}

/** The model over the `free` sites alone, while every other site stays as it is in `fixed`. */
export function restricted(model: EnergyModel, free: readonly number[], fixed: State): EnergyModel {
  const background = [...fixed];
  for (const site of free) background[site] = 0;
  return {
    pKa: free.map((site) => microPKa(model, background, site)),
    coupling: free.map((site) => free.map((other) => model.coupling[site][other])),
  };
}

/** Each microstate's energy in `model`, plus `factor` times its energy in `other`. */
export function added(model: EnergyModel, other: EnergyModel, factor = 1): EnergyModel {
  const sum = (own: readonly number[], more: readonly number[]) =>
    own.map((value, site) => value + factor * more[site]);
  return {
    pKa: sum(model.pKa, other.pKa),
    coupling: model.coupling.map((row, site) => sum(row, other.coupling[site])),
  };
}
