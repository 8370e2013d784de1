const INSTEAD = "Enter a SMILES, such as CC(=O)O for acetic acid, or a molblock.";

/** What to tell someone whose text is a well-known other thing. Undefined if it may be SMILES, even a faulty one. */
export function explainNotSmiles(word: string): string | undefined {
  if (/^InChI=/i.test(word)) return `An InChI is not read. ${INSTEAD}`;
  if (/^(InChIKey=)?[A-Z]{14}-[A-Z]{10}-[A-Z]$/.test(word)) {
    return `An InChIKey holds no structure, and only finds a molecule that was predicted before. ${INSTEAD}`;
  }
  if (/^\d{2,7}-\d\d-\d$/.test(word))
    return `${word} looks like a CAS number. Those are not looked up. ${INSTEAD}`;
  const strayLetters = word.replace(/\[[^[\]]*\]?|Cl|Br|[BCNOPSFIbcnops]|\P{L}/gu, "");
  // One stray consonant is more likely a slip of the finger.
  if (strayLetters.length < 2 && !/[aeiu]/.test(strayLetters)) return undefined;
  return `${JSON.stringify(word.slice(0, 60))} is not SMILES, and names are not looked up. ${INSTEAD}`;
}
