import { watchJob } from "../jobs/watch.js";
import { byId } from "../site/dom.js";
import { fetchJson } from "../site/requests.js";

const OFFLINE = { error: "The server did not answer. Check the connection, and try again." };

// A failure comes back as `{ error }`, as the server's own refusals do.
const call = async (url, options) => (await fetchJson(url, options)) ?? OFFLINE;

export function post(url, fields = {}) {
  const body = new FormData(byId("menu"));
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) body.set(name, value);
  return call(url, { method: "POST", body });
}

// The drill, once the job that deals or grades it has ended.
export async function finished(request) {
  const drill = await request;
  if (!drill.job) return drill;
  await new Promise((resolve) => watchJob(drill.job, (job) => job.state !== "active" && resolve()));
  return call(drill.url);
}
