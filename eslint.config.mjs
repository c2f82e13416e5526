import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv*/", "build/", "dist/", "site/"] },
  js.configs.recommended,
  {
    // Plain scripts, since a page opened from disk cannot import modules.
    files: ["**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.browser } },
  { files: ["teacher/svmteach/grading/*.mjs"], languageOptions: { globals: globals.denoBuiltin } },
];
