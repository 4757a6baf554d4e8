import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["life-web/tests/*.js"], languageOptions: { globals: globals.node } },
  // These files become one script, and tsc checks their shared names.
  {
    files: ["life-viewer/js/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
