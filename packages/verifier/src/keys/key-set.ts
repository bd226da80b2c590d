import { isJsonObject, isText, type JsonObject } from '@procura/chain'
import { createSignatureCheck } from '#platform'
import {
  ALGORITHM_NAMES,
  ALGORITHMS,
  type Algorithm,
  type KeyMaterial,
  type SignatureCheck,
} from '../jws/algorithms.js'

export interface PublicKey {
  readonly kid: string | undefined
  readonly algorithms: readonly Algorithm[]
  /** The key's public members, with its `kid` and `alg` if it has them. */
  readonly jwk: KeyMaterial
  readonly check: SignatureCheck
}

/** The values of `use` that mark a signing key in an ordinary JWK Set. */
const SIGNING_USES = ['sig', undefined]
const MAX_KEYS = 256
const MEMBERS_BY_TYPE = new Map<unknown, string[]>([
  ['EC', ['kty', 'crv', 'x', 'y']],
  ['OKP', ['kty', 'crv', 'x']],
  ['RSA', ['kty', 'n', 'e']],
])
// 2048 bits in base64url (RFC 7518 §3.3).
const MIN_MODULUS_LENGTH = 342

/**
 * The keys of a JWK Set that may verify signatures. As RFC 7517 §5 asks, the rest are skipped:
 * those for another use, of an unknown type, too weak, or published with their private half.
 */
export function parseKeySet(
  document: unknown,
  uses: readonly (string | undefined)[] = SIGNING_USES,
): PublicKey[] {
  if (!isJsonObject(document) || !Array.isArray(document.keys)) {
    throw new TypeError('a key set must be a JSON object with a "keys" array')
  }
  if (document.keys.length > MAX_KEYS) {
    throw new TypeError(`a key set may have at most ${MAX_KEYS} keys`)
  }
  return document.keys
    .filter(isJsonObject)
    .filter((jwk) => uses.some((use) => use === jwk.use) && mayVerify(jwk))
    .flatMap((jwk) => toPublicKey(jwk) ?? [])
}

function mayVerify({ d, key_ops }: JsonObject): boolean {
  if (d !== undefined) return false
  return key_ops === undefined || (Array.isArray(key_ops) && key_ops.includes('verify'))
}

function toPublicKey(source: JsonObject): PublicKey | undefined {
  const members = MEMBERS_BY_TYPE.get(source.kty)
  if (!members?.every((name) => isText(source[name]))) return undefined
  const material = pickText(source, members)
  if (material.n !== undefined && material.n.length < MIN_MODULUS_LENGTH) return undefined

  const keyType = material.crv ?? material.kty
  const fitting = ALGORITHM_NAMES.filter((name) => ALGORITHMS[name].keyType === keyType)
  if (source.alg !== undefined && !fitting.some((name) => name === source.alg)) return undefined
  // Only RSA keys fit several algorithms; EdDSA and Ed25519 are two names for one.
  const algorithms = fitting.filter((name) => keyType !== 'RSA' || name === (source.alg ?? name))
  if (algorithms.length === 0) return undefined

  const jwk = { ...material, ...pickText(source, ['kid', 'alg']) }
  return { kid: jwk.kid, algorithms, jwk, check: createSignatureCheck(material) }
}

function pickText(source: JsonObject, names: readonly string[]): KeyMaterial {
  const picked: Record<string, string> = {}
  for (const name of names) {
    if (isText(source[name])) picked[name] = source[name]
  }
  return picked
}
