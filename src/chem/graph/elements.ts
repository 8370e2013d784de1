export const H = 1;
export const B = 5;
export const C = 6;
export const N = 7;
export const O = 8;
export const F = 9;
export const Si = 14;
export const P = 15;
export const S = 16;
export const Cl = 17;
export const As = 33;
export const Se = 34;
export const Br = 35;
export const Te = 52;
export const I = 53;

const SYMBOLS = (
  "* H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr " +
  "Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd Tb Dy Ho Er Tm Yb Lu " +
  "Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U"
).split(" ");

const NON_METALS = new Set(
  "H He B C N O F Ne Si P S Cl Ar As Se Br Kr Te I Xe At Rn".split(" ").map((name) => SYMBOLS.indexOf(name)),
);

export const symbolOf = (element: number): string => SYMBOLS[element] ?? `element ${element}`;
export const isMetal = (element: number): boolean => !NON_METALS.has(element);
export const isChalcogen = (element: number): boolean => element === O || element === S || element === Se;
export const isHalogen = (element: number): boolean =>
  element === F || element === Cl || element === Br || element === I;

/** Bonds made by the neutral atom; 0 for elements that take no part in resonance or tautomerism. */
export function usualValence(element: number): number {
  if (element === C) return 4;
  if (element === N) return 3;
  return isChalcogen(element) ? 2 : 0;
}
