// The checks and the signing that every peer shares, with jose and with keys imported once.
import { randomUUID } from 'node:crypto'
import { errors, importJWK, jwtVerify, SignJWT, type JWTPayload } from 'jose'
import { IDENTITY_PROVIDER, TRUST_DOMAIN } from '../../cast.js'
import { nowSeconds } from '../../jwt.js'
import { LIFETIME_SECONDS, MAX_DEPTH } from '../scenario.js'
import type { PeerConfig } from './config.js'
import type { Storage } from './storage.js'

export const ISSUED_TOKEN_TYPE = 'urn:ietf:params:oauth:token-type:access_token'
const SVID_CACHE_SIZE = 1000

interface Act {
  readonly sub: string
  readonly act?: Act
}

interface Credential {
  readonly sub: string
  readonly exp: number
  readonly scope?: string
  readonly act?: Act
  readonly may_act?: Act
}

export interface Question {
  readonly subjectToken: string | undefined
  readonly actorToken: string | undefined
  readonly audience: string | undefined
  readonly scopes: readonly string[]
}

export type Claims = Record<'iss' | 'sub' | 'aud' | 'client_id' | 'scope' | 'jti', string> &
  Record<'iat' | 'exp', number> & { act: Act }

export interface Rules {
  /** The claims of the token to issue. Rejects with a {@link Refused}. */
  readonly decide: (question: Question) => Promise<Claims>
  readonly sign: (claims: JWTPayload) => Promise<string>
}

export class Refused extends Error {
  readonly code: string

  constructor(message: string, code = 'invalid_request') {
    super(message)
    this.code = code
  }
}

export async function createRules(config: PeerConfig, storage: Storage): Promise<Rules> {
  const { issuer, publicJwk } = config
  const [privateKey, ownKey, identityProviderKey, trustDomainKey] = await Promise.all([
    importJWK(config.privateJwk),
    importJWK(publicJwk),
    importJWK(config.identityProviderJwk),
    importJWK(config.trustDomainJwk),
  ])
  const header = { alg: 'ES256', kid: publicJwk.kid, typ: 'at+jwt' }
  const always = { algorithms: ['ES256'], requiredClaims: ['sub', 'exp'] }
  const svidChecks = { ...always, audience: issuer }

  async function verifySvid(token: string): Promise<Credential> {
    const { payload } = await jwtVerify<Credential>(token, trustDomainKey, svidChecks).catch(refuse)
    if (!payload.sub.startsWith(`spiffe://${TRUST_DOMAIN}/`)) throw new Refused('a foreign SVID')
    return payload
  }

  /** The key is chosen by `kid`, which spares decoding the token twice to learn its issuer. */
  async function verifySubject(token: string, caller: string): Promise<Credential> {
    const { payload, protectedHeader } = await jwtVerify<Credential>(
      token,
      ({ kid }) => (kid === header.kid ? ownKey : identityProviderKey),
      { ...always, audience: caller },
    ).catch(refuse)
    const keyOwner = protectedHeader.kid === header.kid ? issuer : IDENTITY_PROVIDER
    if (payload.iss !== keyOwner) throw new Refused('an unknown issuer')
    return payload
  }

  const authenticate = config.cacheSvids ? cached(verifySvid) : verifySvid
  return {
    async decide({ subjectToken, actorToken, audience, scopes }) {
      if (!subjectToken || !actorToken || !audience) throw new Refused('a parameter is missing')
      const { sub: caller } = await authenticate(actorToken)
      const subject = await verifySubject(subjectToken, caller)
      if (subject.may_act && subject.may_act.sub !== caller) throw new Refused('not in may_act')
      if (depthOf(subject.act) >= MAX_DEPTH) throw new Refused('the chain is too deep')
      const edge = await storage.findEdge(caller, audience)
      if (!edge) throw new Refused('there is no such edge', 'invalid_target')
      const ceilings = [subject.scope?.split(' ') ?? [], edge.actorScopes, edge.edgeScopes]
      if (!scopes.every((scope) => ceilings.every((ceiling) => ceiling.includes(scope)))) {
        throw new Refused('the scope is too wide', 'invalid_scope')
      }

      const iat = nowSeconds()
      const claims = {
        iss: issuer,
        sub: subject.sub,
        aud: audience,
        client_id: caller,
        act: { sub: caller, act: subject.act },
        scope: scopes.join(' '),
        jti: randomUUID(),
        iat,
        exp: Math.min(iat + LIFETIME_SECONDS, subject.exp),
      }
      if (storage.audit) await storage.audit(claims)
      return claims
    },
    sign: (claims) => new SignJWT(claims).setProtectedHeader(header).sign(privateKey),
  }
}

function refuse(error: unknown): never {
  throw error instanceof errors.JOSEError ? new Refused(error.message) : error
}

function depthOf(act: Act | undefined): number {
  return act ? 1 + depthOf(act.act) : 0
}

function cached(verify: (token: string) => Promise<Credential>): typeof verify {
  const known = new Map<string, Credential>()
  return async (token) => {
    const hit = known.get(token)
    if (hit && hit.exp > nowSeconds()) return hit
    const credential = await verify(token)
    if (known.size >= SVID_CACHE_SIZE) known.clear()
    known.set(token, credential)
    return credential
  }
}
