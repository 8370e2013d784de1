/** A user's text cannot move the cursor or recolour the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

const LONGEST_NAME = 100;

/** Names a record that could not be used. `place` is such as "line 7". */
export function problemLine(place: string, name: string, message: string): string {
  return printable(`${place}${name && ` (${name.slice(0, LONGEST_NAME)})`}: ${message}`);
}
