import { VerificationError } from '../errors.js'
import type { PublicKey } from '../keys/key-set.js'
import type { KeySource } from '../keys/key-source.js'
import { ALGORITHMS, type Algorithm } from './algorithms.js'
import type { UnverifiedJwt } from './decode.js'

/**
 * Returns the key of `source` that signed `jwt`. Keys never come from the token itself: `jwk`,
 * `jku` and `x5u` are ignored (RFC 8725 §3.10). The caller must still check every claim.
 */
export async function verifySignature(
  jwt: UnverifiedJwt,
  source: KeySource,
  allowed: readonly Algorithm[],
): Promise<PublicKey> {
  const { alg, kid, crit } = jwt.header
  const algorithm = allowed.find((name) => name === alg)
  if (algorithm === undefined) {
    throw new VerificationError('wrong_algorithm', `alg must be one of ${allowed.join(', ')}`)
  }
  if (crit !== undefined) {
    throw new VerificationError('malformed_token', 'critical header extensions are not supported')
  }
  if (kid !== undefined && typeof kid !== 'string') {
    throw new VerificationError('malformed_token', 'kid must be a string')
  }

  const named = await source.find(kid)
  if (named.length === 0) {
    throw new VerificationError('unknown_key', "the signing key is not among the issuer's keys")
  }
  const spec = ALGORITHMS[algorithm]
  const candidates = named.filter((key) => key.algorithms.includes(algorithm))
  if (candidates.length === 0) {
    throw new VerificationError('wrong_algorithm', `the signing key is not for ${algorithm}`)
  }
  let cause: unknown
  for (const key of candidates) {
    try {
      if (await key.check(spec, jwt.signingInput, jwt.signature)) return key
    } catch (error) {
      // One broken key must not hide the others.
      cause = error
    }
  }
  throw new VerificationError('bad_signature', 'the signature does not match', { cause })
}
