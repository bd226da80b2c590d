import {
  createTokenSigner,
  parseKeySet,
  staticKeys,
  type Clock,
  type KeyMaterial,
  type KeySource,
  type PublicKey,
  type TokenSigner,
} from '@procura/verifier/internals'
import { unavailable } from '../refusal.js'
import type { PrivateKey } from './private-key.js'
import { verifiesUntil, type KeyRecord } from './signing-keys.js'

/** One tenant's keys at one version: those that verify, and the one that signs. */
export class Keyring implements KeySource {
  readonly #records: readonly KeyRecord[]
  readonly #publicKeys: readonly PublicKey[]
  readonly #readStore: () => Promise<readonly PrivateKey[]>
  readonly #now: Clock
  #signer: Promise<TokenSigner> | undefined

  constructor(
    records: readonly KeyRecord[],
    readStore: () => Promise<readonly PrivateKey[]>,
    now: Clock,
  ) {
    this.#readStore = readStore
    this.#now = now
    this.#records = records.filter((record) => now() < verifiesUntil(record))
    this.#publicKeys = parseKeySet({ keys: this.published() })
  }

  published(): KeyMaterial[] {
    return this.#records
      .filter((record) => this.#verifies(record))
      .map((record) => record.publicJwk)
  }

  find(kid: string | undefined): ReturnType<KeySource['find']> {
    return staticKeys(this.#publicKeys.filter((key) => this.holds(key))).find(kid)
  }

  holds(key: PublicKey): boolean {
    return this.#records.some((record) => record.kid === key.kid && this.#verifies(record))
  }

  /** Reads the store once. A failure is not remembered, so service resumes with the store. */
  signer(): Promise<TokenSigner> {
    this.#signer ??= this.#loadSigner().catch((error: unknown) => {
      this.#signer = undefined
      throw unavailable(error)
    })
    return this.#signer
  }

  #verifies(record: KeyRecord): boolean {
    return this.#now() < verifiesUntil(record)
  }

  async #loadSigner(): Promise<TokenSigner> {
    const kid = this.#records.find((record) => record.retiredAt === null)?.kid
    const stored = (await this.#readStore()).find((key) => key.kid === kid)
    if (stored === undefined) throw new Error(`the key store lacks the signing key ${kid}`)
    return createTokenSigner(stored.algorithm, stored.kid, stored.key)
  }
}
