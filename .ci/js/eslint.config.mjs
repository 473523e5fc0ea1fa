import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // Phones in a classroom are often old.
    languageOptions: { ecmaVersion: 2020, globals: globals.browser },
    rules: {
      "eqeqeq": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "A player's text stays text." }))],
    },
  },
];
