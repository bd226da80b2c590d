import type { PublicKey } from '../keys/key-set.js'

export interface Signed<T> {
  readonly token: string
  readonly key: PublicKey
  /** What the token says. Whether it is acceptable now is for the caller to check, every time. */
  content: T
}

const WAYS = 4

/**
 * Remembers one thing: this exact token was signed by this exact key.
 *
 * It is a fixed table of small buckets, chosen by the signature's own random bits. A Map keyed by
 * the token would hash a kilobyte on each call, which costs more than all the checks that follow.
 */
export class SignatureCache<T> {
  readonly #slots: (Signed<T> | undefined)[]

  constructor(capacity: number) {
    this.#slots = Array.from({ length: Math.ceil(capacity / WAYS) * WAYS }, () => undefined)
  }

  get(token: string): Signed<T> | undefined {
    const bucket = this.#bucketOf(token)
    for (let slot = bucket; slot < bucket + WAYS; slot++) {
      const entry = this.#slots[slot]
      if (entry?.token === token) return entry
    }
    return undefined
  }

  /** Takes the place of the bucket's oldest entry. `get` finds the newest first. */
  add(entry: Signed<T>): void {
    const bucket = this.#bucketOf(entry.token)
    for (let slot = bucket + WAYS - 1; slot > bucket; slot--)
      this.#slots[slot] = this.#slots[slot - 1]
    this.#slots[bucket] = entry
  }

  #bucketOf(token: string): number {
    let bits = 0
    for (let index = token.length - 12; index < token.length - 4; index++) {
      bits = (Math.imul(bits, 67) + token.charCodeAt(index)) & 0x3fffffff
    }
    return (bits % (this.#slots.length / WAYS)) * WAYS
  }
}
