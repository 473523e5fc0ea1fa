import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // The page runs on iOS 12.2, Chrome 66 and Firefox 78, which have the syntax of 2019 and the library of 2018.
    languageOptions: { ecmaVersion: 2019, globals: globals.browser },
    rules: {
      "eqeqeq": "error",
      "max-len": ["error", 120],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "A player's text stays text." }))],
    },
  },
];
