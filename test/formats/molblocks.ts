import { sentMolblock } from "../../src/depict/depict.js";

/** An atom is "symbol x y z", and a bond "first second order [stereo]", counting from 1. */
export function v2000(title: string, atoms: string[], bonds: string[], properties: string[] = []): string {
  const field = (value) => String(value).padStart(3);
  const is3D = atoms.some((atom) => Number(atom.split(" ")[3]) !== 0);
  return [
    title,
    `  docking           ${is3D ? "3D" : "2D"}`,
    "a comment",
    `${field(atoms.length)}${field(bonds.length)}  0  0  1  0  0  0  0  0999 V2000`,
    ...atoms.map((atom) => {
      const [symbol, ...position] = atom.split(" ");
      return `${position.map((value) => Number(value).toFixed(4).padStart(10)).join("")} ${symbol.padEnd(3)} 0  0  0`;
    }),
    ...bonds.map((bond) => [...bond.split(" "), "0"].slice(0, 4).map(field).join("")),
    ...properties,
    "M  END",
    "",
  ].join("\n");
}

export function atomsOf(molblock: string) {
  const lines = molblock.split("\n");
  return lines.slice(4, 4 + Number(lines[3].slice(0, 3))).map((line) => ({
    symbol: line.slice(31, 34).trim(),
    position: [0, 10, 20].map((start) => Number(line.slice(start, start + 10))),
  }));
}

/** Alanine with every hydrogen. That of the acid comes first, and those of the amine last. */
export const ALANINE = {
  atoms: [
    "H 2.6400 -0.5100 0.2100",
    "O 1.7700 -0.8300 0.4900",
    "C 0.8500 0.0100 -0.0200",
    "O 1.1400 0.9700 -0.7200",
    "C -0.5700 -0.3900 0.3900",
    "C -1.5600 0.7300 0.0700",
    "N -0.9300 -1.6500 -0.2700",
    "H -0.5600 -0.5600 1.4700",
    "H -1.2900 1.6500 0.6000",
    "H -2.5700 0.4400 0.3800",
    "H -1.5800 0.9500 -1.0000",
    "H -1.8600 -1.9400 0.0200",
    "H -0.9400 -1.5200 -1.2800",
  ],
  bonds: [
    "1 2 1",
    "2 3 1",
    "3 4 2",
    "3 5 1",
    "5 6 1",
    "5 7 1",
    "5 8 1",
    "6 9 1",
    "6 10 1",
    "6 11 1",
    "7 12 1",
    "7 13 1",
  ],
};

/** A flat layout that calls itself 3D, which is pose enough where its geometry does not matter. Needs RDKit. */
export const poseOf = (smiles: string): string => sentMolblock(smiles).replace("2D", "3D");
