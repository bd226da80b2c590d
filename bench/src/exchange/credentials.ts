// Stands in for the identity provider and for SPIRE.
import { randomInt, randomUUID } from 'node:crypto'
import { IDENTITY_PROVIDER, SUPERVISOR } from '../cast.js'
import { generateKey, nowSeconds, signJwt } from '../jwt.js'
import { USER_SCOPES } from './scenario.js'

const HOUR = 3600
const USER_COUNT = 10_000

export const identityProviderKey = await generateKey()
export const trustDomainKey = await generateKey()

export function mintUserToken(changes: object = {}): string {
  const iat = nowSeconds()
  return signJwt(
    identityProviderKey,
    { typ: 'at+jwt' },
    {
      iss: IDENTITY_PROVIDER,
      sub: `user-${randomInt(USER_COUNT)}`,
      aud: SUPERVISOR,
      client_id: 'assistant',
      scope: USER_SCOPES.join(' '),
      jti: randomUUID(),
      iat,
      exp: iat + HOUR,
      ...changes,
    },
  )
}

export function mintUserTokens(count: number): string[] {
  return Array.from({ length: Math.ceil(count) }, () => mintUserToken())
}

export function mintSvid(workload: string, audience: string): string {
  const iat = nowSeconds()
  return signJwt(
    trustDomainKey,
    { typ: 'JWT' },
    { sub: workload, aud: [audience], iat, exp: iat + HOUR },
  )
}
