export const csrfToken = () => document.querySelector("[name=csrfmiddlewaretoken]").value;
export const csrfHeader = () => ({ "X-CSRFToken": csrfToken() });

// Null if no JSON came back. A refusal by the server does come back, as `{ error }`.
export const fetchJson = (url, options) => fetch(url, options).then((response) => response.json()).catch(() => null);
