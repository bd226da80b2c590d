import assert from 'node:assert/strict'
import { TOKEN_TYPE } from '@procura/chain'
import { RESEARCHER } from '../cast.js'
import { nowSeconds, signJwt, withBadSignature, type SigningKey } from '../jwt.js'
import type { Verify } from './contenders.js'
import { createMinter, ISSUER, newClaims } from './tokens.js'

/** A contender is timed only after it has accepted a good token and refused each bad one. */
export async function requireSameChecks(
  id: string,
  verify: Verify,
  key: SigningKey,
): Promise<void> {
  const good = createMinter(key)()
  await verify(good)
  for (const [name, token] of Object.entries(invalidTokens(good, key))) {
    await assert.rejects(async () => await verify(token), `${id} accepted a token with ${name}`)
  }
}

/** By their faults. One is a forgery of `good`, to catch a cache that has already seen that. */
export function invalidTokens(
  good: string,
  key: SigningKey,
  issuer = ISSUER,
): Record<string, string> {
  const mint = createMinter(key, issuer)
  return {
    'a bad signature': withBadSignature(good),
    'another issuer': mint({ iss: 'https://other.example.org' }),
    'another audience': mint({ aud: RESEARCHER }),
    'a past expiry': mint({ exp: nowSeconds() - 60 }),
    'no expiry': mint({ exp: undefined }),
    'another type': signJwt(key, { typ: 'JWT' }, newClaims(issuer)),
    'another algorithm': signJwt(key, { typ: TOKEN_TYPE, alg: 'none' }, newClaims(issuer)),
  }
}
