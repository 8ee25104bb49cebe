// Calls to the server. One that is safe to repeat is tried again while the server is away.

const PAUSES = [300, 700, 1500, 3000, 5000];
const AWAY = "The server cannot be reached. Check your connection and try again.";

export class Failure extends Error {
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

// crypto.randomUUID exists only under HTTPS, and a classroom's server may have none.
export const newKey = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export async function call(method, path, { body, key, repeatable = Boolean(key) || method === "GET" } = {}) {
  const raw = body instanceof Blob;
  const headers = { "Content-Type": raw ? body.type : "application/json" };
  if (key) headers["Idempotency-Key"] = key;
  for (const pause of [...(repeatable ? PAUSES : []), null]) {
    const signal = AbortSignal.timeout?.(raw ? 120_000 : 20_000);
    const response = await fetch(path, { method, headers, signal, body: raw ? body : JSON.stringify(body) }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (response?.ok && answer) return answer;
    const passing = !answer || response.status === 429 || response.status > 500;
    if (!passing || pause === null) throw new Failure(answer?.error?.message ?? AWAY, answer?.error?.code);
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
