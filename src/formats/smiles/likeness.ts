/** Only the alphabet of SMILES: enough to tell a structure, even a mistyped one, from the name of a file. */
export const LIKE_SMILES =
  /^(?:\[[^\]]+\]|Cl|Br|[BCNOPSFIbcnops*])(?:\[[^\]]+\]|Cl|Br|[BCNOPSFIbcnops\d()=#%/\\.:*-])*$/;

/** Longer than any structure that is accepted. */
const MAX_LENGTH = 10_000;

/** Whether a cell holds a structure, as "IC50", "pI" and "No" do not, though they are in the alphabet. */
export function isStructure(cell = ""): boolean {
  if (/V[23]000\s*$|^M {2}END/m.test(cell)) return true;
  // Measurement files may draw a step as `acid forms>>base forms`.
  const [, smiles = ""] = /^([^\s,>]+)(?:(?:,[^\s>]+)?>>\S+| +\|[^|]*\|)?$/.exec(cell.trim()) ?? [];
  if (smiles.length > MAX_LENGTH || !LIKE_SMILES.test(smiles)) return false;
  const bare = smiles.replace(/\[[^\]]+\]|Cl|Br/g, "C");
  const open = new Set<string>();
  for (const label of bare.match(/%\d\d|\d/g) ?? []) if (!open.delete(label)) open.add(label);
  return open.size === 0 && (/\d/.test(bare) || !/[a-z]/.test(bare));
}
