import { fileURLToPath } from "node:url";

const typescript = {
  jsc: {
    parser: { syntax: "typescript", decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
    target: "esnext",
  },
};

export default {
  roots: ["test"],
  testEnvironment: "./test/support/environment.js",
  // Jest sees a cycle where we import a module and Apollo requires it, unless it is loaded already.
  setupFiles: [fileURLToPath(import.meta.resolve("lru-cache"))],
  extensionsToTreatAsEsm: [".ts"],
  moduleNameMapper: { "^#src/(.*)\\.js$": "<rootDir>/src/$1", "^(\\.{1,2}/.*)\\.js$": "$1" },
  transform: { "\\.ts$": ["@swc/jest", typescript] },
  reporters: ["default", "./scripts/skipped-tests.js"],
  testTimeout: 120_000,
};
