// Tests read Czech. Those that run without a browser's globals show nothing.
if (globalThis.localStorage) {
  const { shared, login, driver, office } = jest.requireActual("../languages/cs");
  jest.requireActual("../i18n/catalogue").addPhrases([shared, login, driver, office]);
}
