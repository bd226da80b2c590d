import QuickLRU from 'quick-lru'
import type { PublicKey } from '../keys/key-set.js'

export interface Signed<T> {
  readonly token: string
  readonly key: PublicKey
  /** What the token says. Whether it is acceptable now is for the caller to check, every time. */
  readonly content: T
}

/** Remembers one thing: this exact token was signed by this exact key. */
export class SignatureCache<T> {
  readonly #entries: QuickLRU<number, Signed<T>>

  constructor(capacity: number) {
    // QuickLRU keeps two generations of `maxSize` entries.
    this.#entries = new QuickLRU({ maxSize: Math.ceil(capacity / 2) })
  }

  get(token: string): Signed<T> | undefined {
    const entry = this.#entries.get(slotOf(token))
    return entry?.token === token ? entry : undefined
  }

  add(entry: Signed<T>): void {
    this.#entries.set(slotOf(entry.token), entry)
  }
}

/**
 * Thirty bits from near the end of the signature, where they are already random. Hashing the whole
 * token would cost more than all the checks that follow; a collision only costs a miss.
 */
function slotOf(token: string): number {
  let slot = 0
  for (let index = token.length - 12; index < token.length - 4; index++) {
    slot = (Math.imul(slot, 67) + token.charCodeAt(index)) & 0x3fffffff
  }
  return slot
}
