/** Answers `fetch` from a function, and records the calls. */
export function fakeServer(answer) {
  const calls = [];
  jest
    .spyOn(globalThis, "fetch")
    .mockImplementation(async (url, { method = "GET", headers, body } = {}) => {
      const call = {
        method,
        path: String(url).slice(5),
        token: headers.get("Authorization"),
        body: body && JSON.parse(body),
      };
      calls.push(call);
      const [status, json] = await answer(call);
      return new Response(JSON.stringify(json), { status });
    });
  return calls;
}

export function sessionOf(name, role = "Admin") {
  return {
    accessToken: `access ${name}`,
    refreshToken: `refresh ${name}`,
    userData: { id: 1, role, ability: [] },
  };
}
