// Follows a review's jobs: the quick pass, then the opponents' models, and a deep pass if asked.
import { watchJob } from "../jobs/watch.js";
import { csrfToken, fetchJson } from "../site/requests.js";

const STOPPED = {
  failed: (job) => `The review failed: ${job.error}. Reload the page to try again.`,
  cancelled: () => "The review was cancelled. Reload the page to start it again.",
};
const NO_ANSWER = "The server did not answer. Reload the page to try again.";

export class Passes {
  running = null; // "quick", "model" or "deep"
  progress = 0;
  #socket;
  #asked = 0;

  // `page` holds the report, and is kept up to date.
  constructor(page, onChange) {
    Object.assign(this, { page, onChange });
  }

  start() {
    if (this.page.job) this.#follow(this.page.job, "quick");
    else if (this.canRefine && (!this.page.is_modelled || this.page.is_refining)) this.refine(false);
  }

  get canRefine() {
    return Boolean(this.page.refine_url && this.page.summary) && !this.page.is_outdated && !this.page.is_deep;
  }

  async refine(isDeep) {
    this.#socket?.close();
    const asked = ++this.#asked, body = new URLSearchParams(isDeep ? { deep: "yes" } : {});
    body.set("csrfmiddlewaretoken", csrfToken());
    this.page.failure = "";
    this.#tell(isDeep ? "deep" : "model");
    const answer = await this.#fetched(this.page.refine_url, { method: "POST", body });
    if (asked !== this.#asked) return;
    if (answer.job) return this.#follow(answer.job, answer.is_deep ? "deep" : "model");
    if (answer.error) this.page.failure = `The review could not go further, as ${answer.error}.`;
    Object.assign(this.page, await this.#fetched(this.page.decisions_url)); // it may have ended meanwhile
    this.#tell(null);
  }

  #follow(id, pass) {
    this.#tell(pass);
    this.#socket = watchJob(id, async (job) => {
      const asked = ++this.#asked, report = await this.#fetched(this.page.decisions_url);
      if (asked !== this.#asked) return;
      Object.assign(this.page, report);
      if (job.state in STOPPED) this.page.failure = STOPPED[job.state](job);
      if (job.state === "done" && pass === "quick" && this.canRefine) return this.refine(false);
      this.#tell(job.state === "active" ? pass : null, job.progress);
    });
  }

  async #fetched(url, options) {
    const answer = await fetchJson(url, options);
    if (!answer) this.page.failure = NO_ANSWER;
    return answer ?? {};
  }

  #tell(running, progress = 0) {
    Object.assign(this, { running, progress });
    this.onChange();
  }
}
