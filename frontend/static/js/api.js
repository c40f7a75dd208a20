/** Calls to the API, and why they fail. */

/** @typedef {{name: string, label: string, saved: string, yours: string}} Clash */

export const SIGNED_OUT = 401;
const TOO_LARGE = 413;

export class ApiError extends Error {
  /**
   * @param {number} status 0 when the server did not answer
   * @param {string} body
   * @param {string} method
   */
  constructor(status, body, method) {
    const error = errorIn(body);
    super(error?.message ?? causeOf(status, method));
    this.status = status;
    this.isQuestion = error?.code === "question";
    /** @type {Record<string, unknown>} */
    this.invalid = error?.invalid ?? {};
    /** @type {Clash[]} */
    this.clashes = error?.clashes ?? [];
    /** @type {string} */
    this.revision = error?.revision ?? "";
  }
}

/** @param {string} body */
function errorIn(body) {
  try {
    return JSON.parse(body).error;
  } catch {
    return null;
  }
}

/**
 * For an answer that is not DEX's own, such as a proxy's, or for none.
 * @param {number} status
 * @param {string} method
 */
function causeOf(status, method) {
  const { offline, unanswered, tooLarge } = document.body.dataset;
  if (status === TOO_LARGE) return tooLarge;
  return method.toUpperCase() === "GET" ? offline : unanswered;
}

/** Read for each request, since signing in again in another tab replaces it. */
export const csrfToken = () => document.cookie.match(/(?:^|; )dex_csrf=(\w+)/)?.[1] ?? "";

/**
 * A page that is asked for after the session has ended arrives as the sign-in page.
 * @param {string} url where the answer came from
 */
export const isSignInPage = (url) =>
  url !== "" && new URL(url).pathname === document.body.dataset.signIn;

/**
 * @param {string} method
 * @param {string} url
 * @param {object} [body]
 * @returns {Promise<any>} null for "no content"
 */
export async function call(method, url, body) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  const request = {
    method,
    headers,
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(60_000),
  };
  const response = await fetch(url, request).catch(() => null);
  if (!response?.ok) {
    throw new ApiError(response?.status ?? 0, (await response?.text()) ?? "", method);
  }
  return response.status === 204 ? null : response.json();
}
