import type { JsonObject } from '@procura/chain'
import { VerificationError } from '../errors.js'

export const DEFAULT_LEEWAY_SECONDS = 10
export const MAX_LEEWAY_SECONDS = 60

/** Milliseconds since the epoch, like `Date.now`. */
export type Clock = () => number

/**
 * Checks `exp`, which is required, and `nbf` and `iat`, which are not. Leeway forgives an issuer
 * whose clock is ahead; it never keeps a token alive past `exp`.
 */
export function checkValidityPeriod(
  claims: JsonObject,
  nowMs: number,
  leewaySeconds: number,
): void {
  const { exp, nbf = 0, iat = 0 } = claims
  if (typeof exp !== 'number' || typeof nbf !== 'number' || typeof iat !== 'number') {
    throw new VerificationError(
      'invalid_claims',
      'exp is required, and exp, nbf and iat must be numbers',
    )
  }
  const now = nowMs / 1000
  if (!(now < exp)) {
    throw new VerificationError('expired', `the token expired ${Math.floor(now - exp)} s ago`)
  }
  const wait = Math.max(nbf, iat) - now
  if (wait > leewaySeconds) {
    throw new VerificationError(
      'not_yet_valid',
      `the token is not valid for another ${Math.ceil(wait)} s; check the clocks`,
    )
  }
}
