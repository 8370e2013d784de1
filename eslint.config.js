import { isBuiltin } from "node:module";
import { dirname, relative, resolve, sep } from "node:path";
import eslint from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import reactHooks from "eslint-plugin-react-hooks";
import typescript from "typescript-eslint";

/** Lowest first. A folder of src/ may import those in earlier rows, and no other. */
const LAYERS = [
  ["equilibrium", "chem", "store"],
  ["ml", "formats", "workers"],
  ["depict", "measurements"],
  ["prediction"],
  ["spectrum", "correction"],
  ["evaluation", "batch"],
  ["jobs"],
  ["schema"],
  ["resolvers"],
  ["server"],
  ["cli"],
];
const FOLDERS = LAYERS.flat();

/** Libraries that only one folder may touch. */
const OWNERS = {
  chem: "^@rdkit/",
  ml: "^onnxruntime",
  store: "^(@prisma/|prisma$|pg$|node:sqlite$)|/store/generated/",
};

/** Without a folder, the rules for a file that may import any. */
function importRules(folder) {
  const row = LAYERS.findIndex((folders) => folders.includes(folder));
  const above = row < 0 ? [] : LAYERS.slice(row).flat();
  const patterns = [
    ...above
      .filter((other) => other !== folder)
      .map((other) => ({
        regex: `^(\\.\\./)+${other}/`,
        message: `src/${folder} must not import src/${other}.`,
      })),
    ...Object.entries(OWNERS)
      .filter(([owner]) => owner !== folder)
      .map(([owner, regex]) => ({ regex, message: `Only src/${owner} may import this.` })),
    ...(folder === "equilibrium"
      ? [{ regex: "^(?!\\./)", message: "src/equilibrium imports nothing." }]
      : []),
  ];
  // The first rule does not see import().
  const lazyImports = patterns.map(({ regex, message }) => ({
    selector: `ImportExpression[source.value=/${regex.replaceAll("/", "\\x2f")}/]`,
    message,
  }));
  return {
    "no-restricted-imports": ["error", { patterns }],
    "no-restricted-syntax": ["error", ...lazyImports],
  };
}

/** Chemistry and arithmetic, which must load anywhere. Only RDKit's own files are found and read by Node. */
const PORTABLE =
  /^src\/(chem\/(?!rdkit\/version)|equilibrium\/|(errors|rounded|ml\/network\/uncertainty)\.|prediction\/(views\/|(limits|conditions)\.|record\/(?!payload|build-record)))/;
const isPortable = (path) => PORTABLE.test(relative(import.meta.dirname, path).replaceAll(sep, "/"));

/** Portable files load only each other, so the rule holds however long the chain of imports. */
const portable = {
  create(context) {
    if (!isPortable(context.filename)) return {};
    const check = ({ source, importKind, exportKind }) => {
      if (!source || importKind === "type" || exportKind === "type") return;
      const { value: name } = source;
      if (name.startsWith(".") ? !isPortable(resolve(dirname(context.filename), name)) : isBuiltin(name))
        context.report({ node: source, message: "This file must load without files or Node's modules." });
    };
    return { ImportDeclaration: check, ExportNamedDeclaration: check, ExportAllDeclaration: check };
  },
};

export default defineConfig(
  globalIgnores([
    "dist",
    "coverage",
    "src/store/generated",
    "training/build",
    "training/work",
    "web/src/api/schema.generated.d.ts",
  ]),
  eslint.configs.recommended,
  typescript.configs.recommended,
  // The compiler finds undefined names in src/ and scripts/, and running them does in the rest.
  { rules: { "no-undef": "off", eqeqeq: ["error", "smart"] } },
  {
    files: ["src/**/*.ts", "training/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: importRules(undefined),
  },
  FOLDERS.map((folder) => ({ files: [`src/${folder}/**/*.ts`], rules: importRules(folder) })),
  {
    files: ["src/**/*.ts"],
    plugins: { protomer: { rules: { portable } } },
    rules: { "protomer/portable": "error" },
  },
  // A worker's program gathers the tasks of every feature.
  { files: ["src/workers/process/*.ts"], rules: importRules(undefined) },
  {
    files: ["test/**/*.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector:
            "ExpressionStatement > CallExpression:matches([callee.object.name=fc], [callee.name=check])",
          message: "Await it, or the test passes before the property is checked.",
        },
      ],
    },
  },
  {
    files: ["web/**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked, reactHooks.configs.flat.recommended],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "/src/", message: "The workbench uses only the public API." }] },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: "Users' text stays text." },
      ],
    },
  },
);
