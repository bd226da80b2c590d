import { unfoldAct } from '@procura/chain'
import { describeError } from '@procura/verifier/internals'
import type { AuditEvent } from '../audit/event.js'
import { quoted, type Refusal } from '../refusal.js'
import type { PreparedToken } from './issue.js'
import type { ExchangeRequest } from './request.js'
import type { SubjectToken } from './subject.js'

export interface RequestOrigin {
  readonly requestId: string
  readonly address: string | undefined
}

/** What an exchange has established so far. Only verified facts get here, and never a token. */
export interface Trail {
  readonly origin: RequestOrigin
  actor?: string
  request?: ExchangeRequest
  subject?: SubjectToken
  layer?: string
}

const MAX_CAUSE_LENGTH = 1000

export function issuedEvent(
  { origin, subject }: Trail,
  { claims, kid }: PreparedToken,
): AuditEvent {
  return {
    type: 'token.exchange',
    outcome: 'issued',
    request_id: origin.requestId,
    address: origin.address,
    principal: claims.sub,
    issuer: claims.sub_id.iss,
    actor: claims.act.sub,
    chain: unfoldAct(claims.act),
    target: claims.aud,
    chain_id: claims.chain_id,
    parent_jti: subject?.tokenId,
    jti: claims.jti,
    kid,
    exp: claims.exp,
    scope: claims.scope,
    authority: claims.authorization_details[0],
  }
}

export function refusedEvent(trail: Trail, refusal: Refusal): AuditEvent {
  const { origin, actor, request, subject, layer } = trail
  const link = subject?.link
  return {
    type: 'token.exchange',
    outcome: 'refused',
    request_id: origin.requestId,
    address: origin.address,
    principal: link?.principal,
    issuer: link?.origin.iss,
    actor,
    chain: link && [actor, ...unfoldAct(link.act)],
    target: request && quoted(request.target),
    chain_id: link?.act && link.chainId,
    parent_jti: subject?.tokenId,
    error: refusal.error,
    reason: refusal.reason,
    layer,
    cause: describeError(refusal).slice(0, MAX_CAUSE_LENGTH),
  }
}
