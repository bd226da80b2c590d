import type { Verify } from './contenders.js'

/** Few enough that the copies are still in the CPU's cache, as a request just read would be. */
const CHUNK = 256

/** Verifies every token and returns the calls per second. Any refusal rejects. */
export async function timeCalls(
  verify: Verify,
  tokens: readonly string[],
  inFlight = 1,
): Promise<number> {
  async function work(queue: Iterable<string>): Promise<void> {
    for (const token of queue) {
      const result = verify(token)
      // A synchronous verifier is not charged for an await that it does not need.
      if (result instanceof Promise) await result
    }
  }

  let elapsedMs = 0
  for (let from = 0; from < tokens.length; from += CHUNK) {
    const queue = tokens
      .slice(from, from + CHUNK)
      .map(freshCopy)
      .values()
    const start = performance.now()
    await Promise.all(Array.from({ length: inFlight }, () => work(queue)))
    elapsedMs += performance.now() - start
  }
  return (tokens.length * 1000) / elapsedMs
}

/** As from an HTTP parser. V8 remembers a string's hash, and compares one to itself for free. */
function freshCopy(token: string): string {
  return Buffer.from(token, 'latin1').toString('latin1')
}
