const typescript = {
  jsc: {
    parser: { syntax: "typescript", decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, useDefineForClassFields: false },
    target: "es2023",
  },
};

export default {
  roots: ["test"],
  testEnvironment: "./test/support/environment.js",
  extensionsToTreatAsEsm: [".ts"],
  moduleNameMapper: { "^#src/(.*)\\.js$": "<rootDir>/src/$1", "^(\\.{1,2}/.*)\\.js$": "$1" },
  transform: { "\\.ts$": ["@swc/jest", typescript] },
  reporters: ["default", "./scripts/skipped-tests.js"],
  testTimeout: 120_000,
};
