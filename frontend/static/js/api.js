/** Calls to the API, and why they fail. */

/** @typedef {{name: string, label: string, saved: string, yours: string}} Clash */

export const NO_ANSWER = 0;
const NO_CONTENT = 204;
export const FIRST_ERROR = 400;
export const SIGNED_OUT = 401;
export const NOT_FOUND = 404;
export const CONFLICT = 409;
const TOO_LARGE = 413;
export const FIRST_SERVER_ERROR = 500;

const LONGEST_WAIT_MS = 60_000;

export class ApiError extends Error {
  /**
   * @param {number} status NO_ANSWER if none came that could be read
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
 * Says what went wrong when DEX did not: the answer was a proxy's, or there was none.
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
 * Whether an answer is the sign-in page, which any page becomes once the session has ended.
 * @param {string} url where the answer came from
 */
export const isSignInPage = (url) =>
  url !== "" && new URL(url).pathname === document.body.dataset.signIn;

/**
 * Puts an id into an address that a template wrote with the id 0.
 * @param {string} url
 * @param {number | string} id
 */
export const withId = (url, id) => url.replace(/\/0(?=\/[a-z]*$)/, `/${id}`);

/**
 * Sends a request and reads the whole answer. Every failure is an ApiError.
 * @param {string} url
 * @param {RequestInit & {method: string}} request
 */
async function answerTo(url, request) {
  let response;
  let text;
  try {
    response = await fetch(url, request);
    text = await response.text();
  } catch {
    throw new ApiError(NO_ANSWER, "", request.method);
  }
  if (isSignInPage(response.url)) throw new ApiError(SIGNED_OUT, "", request.method);
  if (!response.ok) throw new ApiError(response.status, text, request.method);
  return { status: response.status, text };
}

/**
 * Calls a route of the API.
 * @param {string} method
 * @param {string} url
 * @param {object} [body]
 * @returns {Promise<any>} null for "no content"
 */
export async function call(method, url, body) {
  const { status, text } = await answerTo(url, {
    method,
    headers: { "Content-Type": "application/json", "X-CSRFToken": csrfToken() },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(LONGEST_WAIT_MS),
  });
  if (status === NO_CONTENT) return null;
  try {
    return JSON.parse(text);
  } catch {
    // Something in between has answered with a page of its own, such as a gateway's sign-in.
    throw new ApiError(NO_ANSWER, "", method);
  }
}

/**
 * Fetches the HTML of a piece of a page.
 * @param {string} url
 * @param {Record<string, any>} [query]
 */
export async function fetchFragment(url, query) {
  const address = query ? `${url}?${new URLSearchParams(query)}` : url;
  // With this header a refusal comes as the API's JSON, and not as a page.
  const { text } = await answerTo(address, { method: "GET", headers: { "HX-Request": "true" } });
  return text;
}
