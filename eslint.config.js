import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// Files that are older than these checks are named in tsconfig.json. Take one off that list when you rewrite it.
const { include, exclude } = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url), "utf8"));

export default [
  { ignores: [".venv/", "build/", ...exclude] },
  {
    files: include,
    languageOptions: { ecmaVersion: 2021, globals: globals.browser },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: ["error", "always", { null: "ignore" }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
