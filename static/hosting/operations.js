const REFRESH_MS = 5000;

// Rows hold still under the pointer or the focus, so that Stop never moves to another job.
setInterval(async () => {
  const shown = document.getElementById("operations");
  if (document.hidden || shown.querySelector("form:hover, form:focus-within")) return;
  const answer = await fetch(location.pathname).catch(() => null);
  if (!answer?.ok) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  shown.replaceWith(page.getElementById("operations") ?? shown);
}, REFRESH_MS);
