export const methanol = (title = "methanol") => `${title}
  test

  2  1  0  0  0  0  0  0  0  0999 V2000
    0.0000    0.0000    0.0000 C   0  0
    1.4000    0.0000    0.0000 O   0  0
  1  2  1  0
M  END
`;

export const sdfRecord = (title: string, tags: Record<string, string> = {}) =>
  methanol(title) +
  Object.entries(tags)
    .map(([name, value]) => `>  <${name}>  (1)\n${value}\n\n`)
    .join("") +
  "$$$$\n";
