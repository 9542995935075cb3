/** A client for the API of a running server. */
export function graphqlClient(url: string, token?: string) {
  const post = (query, variables = {}, headers = {}, signal = undefined) =>
    fetch(`${url}/graphql`, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        ...(token && { authorization: `Bearer ${token}` }),
        ...headers,
      },
      body: JSON.stringify({ query, variables }),
      signal,
    });

  /** The whole body, errors included. */
  const send = async (query, variables = {}) => (await post(query, variables)).json();

  /** The data. An error is thrown, with its `code`. */
  async function run(query, variables = {}) {
    const { data, errors } = await send(query, variables);
    if (!errors) return data;
    const [{ message, extensions }] = errors;
    throw Object.assign(new Error(`${extensions.code}: ${message}`), { code: extensions.code });
  }

  return { post, send, run, token };
}
