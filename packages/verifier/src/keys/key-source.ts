import type { PublicKey } from './key-set.js'

/** The keys that one issuer or trust domain vouches for at this moment. */
export interface KeySource {
  /** The keys that go by `kid`, or all of them if the token names none. */
  find(kid: string | undefined): readonly PublicKey[] | Promise<readonly PublicKey[]>
  /** Whether `key` can be trusted without asking anyone. If not, {@link find} decides. */
  holds(key: PublicKey): boolean
}

export function staticKeys(keys: readonly PublicKey[]): KeySource {
  return { find: (kid) => named(keys, kid), holds: (key) => keys.includes(key) }
}

export function named(keys: readonly PublicKey[], kid: string | undefined): readonly PublicKey[] {
  return kid === undefined ? keys : keys.filter((key) => key.kid === kid)
}
