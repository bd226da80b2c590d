// Tokens in our profile for the verifier's unit tests, built by the chain library and signed by jose.
import { extend, linkOf } from '@procura/chain'
import canonicalize from 'canonicalize'
import { IDP, RESEARCHER, SEARCH, SUPERVISOR } from './names.ts'

export const STS = 'https://sts.example.org'

export function chainClaims(
  now,
  { actors = [SUPERVISOR, RESEARCHER], limits = {}, issuer = STS } = {},
) {
  let claims
  let link = {
    principal: 'alice',
    origin: { format: 'iss_sub', iss: IDP, sub: 'alice' },
    chainId: 'chain',
    chainStart: now,
    handles: ['issuer'],
    authority: {
      scopes: ['search:read', 'docs:read'],
      audiences: ['*'],
      resources: ['*'],
      classifications: ['public', 'internal'],
      expiresAt: now + 180,
      remainingDepth: 16,
      redelegable: true,
    },
  }
  for (const [index, actor] of actors.entries()) {
    const target = actors[index + 1] ?? SEARCH
    const hop = { issuer, tenant: 'default', tokenId: `token-${index}`, issuedAt: now }
    claims = extend(link, { ...hop, actor, target, handles: [], limits })
    link = linkOf(claims)
  }
  return claims
}

export const signClaims = (signer, claims, header = {}) =>
  signer.sign(typeof claims === 'string' ? claims : canonicalize(claims), {
    typ: 'at+jwt',
    ...header,
  })
