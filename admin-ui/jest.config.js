export default {
  testEnvironment: "jest-fixed-jsdom",
  roots: ["<rootDir>/src"],
  setupFilesAfterEnv: ["@testing-library/jest-dom", "<rootDir>/src/testing/setup.ts"],
  transform: {
    "\\.[jt]sx?$": [
      "@swc/jest",
      { jsc: { transform: { react: { runtime: "automatic" } } }, module: { type: "commonjs" } },
    ],
  },
  // These ship only as ES modules.
  transformIgnorePatterns: [
    "/node_modules/(?!react-hotkeys-hook|@fullcalendar|@full-ui|temporal-)",
  ],
  moduleNameMapper: {
    "\\.(css|svg)$": "<rootDir>/src/testing/asset.ts",
    "^\\./languages$": "<rootDir>/src/testing/languages.ts",
  },
  restoreMocks: true,
  testTimeout: 30000,
};
