/** The events of a subscription, or the one reply that refuses it. */
export async function* subscribe(client, query) {
  const closed = new AbortController();
  try {
    const response = await client.post(query, {}, { accept: "text/event-stream" }, closed.signal);
    if (!response.ok) return yield await response.json();
    let pending = "";
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      const events = (pending + chunk).split("\n\n");
      pending = events.pop();
      for (const event of events.filter((each) => each.startsWith("event: next"))) {
        yield JSON.parse(event.slice(event.indexOf("{")));
      }
    }
  } finally {
    closed.abort();
  }
}
