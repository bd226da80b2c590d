import { ID_TOKEN_TYPE, isText, linkOf, type JsonObject } from '@procura/chain'
import { VerificationError } from '@procura/verifier'
import {
  checkToken,
  checkValidityPeriod,
  decodeJwt,
  type UnverifiedJwt,
} from '@procura/verifier/internals'
import type { Subject } from '../decision/case.js'
import { explicable, Refusal } from '../refusal.js'
import type { Snapshot } from '../tenants/snapshot.js'
import type { Tenant } from '../tenants/tenant.js'
import { startChain } from '../upstream/start-chain.js'
import { MAX_UPSTREAM_TOKEN_LENGTH, verifyUpstreamToken } from '../upstream/verify.js'
import type { ExchangeRequest } from './request.js'
import { unseal } from './sealed-claims.js'

export interface SubjectToken extends Subject {
  /** Its `jti`, if it has one. */
  readonly tokenId: string | undefined
  /** The user claims that may be passed on along this chain. */
  readonly userClaims: JsonObject | undefined
}

/** Checks that the subject token is genuine and unexpired, and reads the chain that it conveys. */
export async function readSubject(
  request: ExchangeRequest,
  tenant: Tenant,
  snapshot: Snapshot,
): Promise<SubjectToken> {
  try {
    const jwt = decodeJwt(request.subjectToken, MAX_UPSTREAM_TOKEN_LENGTH)
    if (jwt.payload.iss !== tenant.issuer) {
      const user = await verifyUpstreamToken(jwt, tenant, snapshot.registry)
      const tokenId = isText(user.claims.jti) ? user.claims.jti.slice(0, 128) : undefined
      return { ...startChain(user, snapshot, tenant.now()), tokenId }
    }
    if (request.subjectTokenType === ID_TOKEN_TYPE) {
      throw new VerificationError('wrong_type', 'it is an access token, not an id_token')
    }
    return await readOwnToken(jwt, tenant, snapshot)
  } catch (error) {
    const { code, message, cause } = explicable(error)
    const reason = code === 'expired' ? 'subject_expired' : 'subject_invalid'
    throw new Refusal(reason, `subject_token is not valid: ${message}`, cause)
  }
}

async function readOwnToken(
  jwt: UnverifiedJwt,
  tenant: Tenant,
  { keyring, registry, secret }: Snapshot,
): Promise<SubjectToken> {
  const { claims } = await checkToken(jwt, keyring)
  checkValidityPeriod(claims, tenant.now(), registry.settings.leewaySeconds)
  const { sealed_claims: sealed, chain_id: chainId } = claims
  return {
    link: linkOf(claims),
    recipients: [registry.workloadAt(claims.aud)],
    tokenId: claims.jti,
    userClaims: sealed === undefined ? undefined : unseal(sealed, secret, chainId),
  }
}
