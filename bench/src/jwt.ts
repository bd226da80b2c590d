// Keys and tokens for the contenders to work on. Nothing here is timed.
import { generateKeyPairSync, sign, type KeyObject, type KeyPairKeyObjectResult } from 'node:crypto'
import type { TokenAlgorithm } from '@procura/chain'
import { calculateJwkThumbprint, type JWK } from 'jose'

export interface SigningKey extends KeyPairKeyObjectResult {
  readonly alg: TokenAlgorithm
  readonly kid: string
  readonly publicJwk: JWK
}

const GENERATORS: Record<TokenAlgorithm, () => KeyPairKeyObjectResult> = {
  ES256: () => generateKeyPairSync('ec', { namedCurve: 'P-256' }),
  Ed25519: () => generateKeyPairSync('ed25519'),
  RS256: () => generateKeyPairSync('rsa', { modulusLength: 2048 }),
}

export async function generateKey(alg: TokenAlgorithm = 'ES256'): Promise<SigningKey> {
  const pair = GENERATORS[alg]()
  const material = pair.publicKey.export({ format: 'jwk' })
  const kid = await calculateJwkThumbprint(material)
  return { ...pair, alg, kid, publicJwk: { ...material, alg, kid } }
}

export function jwsKey(key: KeyObject): { key: KeyObject; dsaEncoding: 'ieee-p1363' } {
  return { key, dsaEncoding: 'ieee-p1363' }
}

/** With node:crypto, because a run needs some hundred thousand of these. */
export function signJwt(
  { alg, kid, privateKey }: SigningKey,
  header: object,
  claims: object,
): string {
  const input = [{ alg, kid, ...header }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.')
  const digest = alg === 'Ed25519' ? null : 'sha256'
  return `${input}.${sign(digest, Buffer.from(input), jwsKey(privateKey)).toString('base64url')}`
}

/** Still well formed, so that only checking the signature can reveal it. */
export function withBadSignature(token: string): string {
  const at = token.lastIndexOf('.') + 10
  return token.slice(0, at) + (token[at] === 'A' ? 'B' : 'A') + token.slice(at + 1)
}

export function nowSeconds(): number {
  return Math.floor(Date.now() / 1000)
}
