import { createHmac, randomBytes, randomUUID, type KeyObject } from 'node:crypto'

const HANDLE_BYTES = 12

/** For a token or a chain, whose id is also its handle. */
export function randomId(): string {
  return randomUUID()
}

/** For a registry entry, which gets a new handle whenever its old one is revoked. */
export function randomHandle(): string {
  return randomBytes(HANDLE_BYTES).toString('base64url')
}

/** For what has no entry. The tenant's secret keeps the name from being guessed back. */
export function derivedHandle(
  secret: KeyObject,
  kind: 'principal' | 'session',
  ...names: string[]
): string {
  const digest = createHmac('sha256', secret)
    .update(JSON.stringify([kind, ...names]))
    .digest()
  return digest.toString('base64url', 0, HANDLE_BYTES)
}
