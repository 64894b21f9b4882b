// Requests and the event stream.

import { t } from "./words.js";

export const address = () => new URLSearchParams(location.hash.slice(1));

let token = "";

export function useToken(given) {
  token = given;
}

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const headers = (more) => ({ Authorization: `Bearer ${token}`, ...more });

export async function call(path, body, method = body ? "POST" : "GET") {
  let response, answer;
  try {
    const sent = { method, headers: headers({ "Content-Type": "application/json" }), body: JSON.stringify(body) };
    response = await fetch(`api/${path}`, sent);
    answer = await response.json();
  } catch {
    throw new Refusal({ code: "unreachable", message: t("unreachable") });
  }
  if (!response.ok) throw new Refusal(answer.error);
  return answer;
}

/** A request that is lost on the way is sent again under the same id, so it never rolls twice. */
export async function playLine(campaign, line, more = {}) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (let attempt = 1; ; attempt++) {
    try {
      return await call(`campaigns/${campaign}/play`, { line, request_id: id, ...more });
    } catch (error) {
      if (error.code !== "unreachable" || attempt === 3) throw error;
      await pause(500 * attempt);
    }
  }
}

/**
 * EventSource cannot send a token, so the stream is read by hand. It resumes from the last id seen.
 * A hidden tab lets go of it: a browser has only six connections for all of a server's tabs.
 */
export async function follow(campaign, position, { signal, onEvent, onState }) {
  let attempt;
  signal.addEventListener("abort", () => attempt?.abort());
  document.addEventListener("visibilitychange", () => document.hidden && attempt?.abort(), { signal });
  while (!signal.aborted) {
    if (document.hidden) {
      await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
      continue;
    }
    attempt = new AbortController();
    try {
      const sent = { headers: headers({ "Last-Event-ID": position }), signal: attempt.signal };
      const response = await fetch(`api/campaigns/${campaign}/events`, sent);
      if (response.status === 401) return onState("expired");
      if (response.ok) {
        onState("live");
        for await (const event of eventsOf(response)) {
          position = event.id ?? position;
          if (event.data) onEvent(event.event, JSON.parse(event.data));
        }
      }
    } catch (error) {
      if (!["TypeError", "AbortError"].includes(error.name)) reportError(error);
    }
    if (attempt.signal.aborted) continue;
    onState("lost");
    await pause(1000);
  }
}

async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) yield Object.fromEntries(block.split("\n").map((line) => line.split(/: (.*)/s)));
  }
}

/** A value as one word of a command line. Backslashes at its end stand outside, or they would escape the quote. */
export function quote(value) {
  const text = String(value);
  if (text && !/[\s"]|^-\D/.test(text)) return text;
  const body = text.replace(/\\+$/, "");
  return `"${body.replaceAll('"', '\\"')}"${text.slice(body.length)}`;
}
