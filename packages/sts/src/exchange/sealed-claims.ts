// User claims travel encrypted between hops, so only the targets that the registry names see them.
import {
  createCipheriv,
  createDecipheriv,
  createHmac,
  randomBytes,
  type KeyObject,
} from 'node:crypto'
import type { JsonObject } from '@procura/chain'

const NONCE_BYTES = 12
const TAG_BYTES = 16

export function seal(claims: JsonObject, secret: KeyObject, chainId: string): string {
  const nonce = randomBytes(NONCE_BYTES)
  const cipher = createCipheriv('aes-256-gcm', chainKey(secret, chainId), nonce)
  const encrypted = [cipher.update(JSON.stringify(claims)), cipher.final()]
  return Buffer.concat([nonce, ...encrypted, cipher.getAuthTag()]).toString('base64url')
}

export function unseal(sealed: string, secret: KeyObject, chainId: string): JsonObject {
  const bytes = Buffer.from(sealed, 'base64url')
  const nonce = bytes.subarray(0, NONCE_BYTES)
  const decipher = createDecipheriv('aes-256-gcm', chainKey(secret, chainId), nonce)
  decipher.setAuthTag(bytes.subarray(-TAG_BYTES))
  const plain = [decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]
  return JSON.parse(Buffer.concat(plain).toString()) as JsonObject
}

/** A key for each chain, so that no key comes near the limit on random GCM nonces. */
function chainKey(secret: KeyObject, chainId: string): Buffer {
  return createHmac('sha256', secret)
    .update(JSON.stringify(['sealed_claims', chainId]))
    .digest()
}
