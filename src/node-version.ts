const OLDEST_MAJOR = 26;

/** npm only warns of an older Node, on which a run would fail halfway for lack of some method. */
export function checkNodeVersion(): void {
  const { node } = process.versions;
  if (parseInt(node) < OLDEST_MAJOR)
    throw new Error(`Protomer needs Node.js ${OLDEST_MAJOR} or later, and this is ${node}.`);
}
