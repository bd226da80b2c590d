// Tokens with two actors, made by the code that the service makes them with.
import { randomBytes, randomUUID } from 'node:crypto'
import {
  ANYTHING,
  DEFAULT_MAX_DEPTH,
  extend,
  linkOf,
  type Link,
  type ProfileClaims,
} from '@procura/chain'
import { createTokenSigner } from '@procura/verifier/internals'
import { IDENTITY_PROVIDER, RESEARCHER, SEARCH_SCOPE, SEARCH_TOOL, SUPERVISOR } from '../cast.js'
import { nowSeconds, type SigningKey } from '../jwt.js'

export const ISSUER = 'https://sts.example.org'
const PRINCIPAL = 'alice'
const LIFETIME_SECONDS = 180

const newHandle = (): string => randomBytes(12).toString('base64url')
const TRUST_DOMAIN_HANDLE = newHandle()

export function newClaims(issuer = ISSUER, caller = RESEARCHER): ProfileClaims {
  const now = nowSeconds()
  const hop = (link: Link, actor: string, target: string): ProfileClaims =>
    extend(link, {
      issuer,
      tenant: 'default',
      tokenId: randomUUID(),
      issuedAt: now,
      actor,
      target,
      // The trust domain, the workload and the edge.
      handles: [TRUST_DOMAIN_HANDLE, newHandle(), newHandle()],
      limits: {},
    })
  const signIn: Link = {
    principal: PRINCIPAL,
    origin: { format: 'iss_sub', iss: IDENTITY_PROVIDER, sub: PRINCIPAL },
    chainId: randomUUID(),
    chainStart: now,
    // The issuer and the principal.
    handles: [newHandle(), newHandle()],
    authority: {
      scopes: [SEARCH_SCOPE],
      audiences: [ANYTHING],
      resources: [ANYTHING],
      classifications: ['public'],
      expiresAt: now + LIFETIME_SECONDS,
      remainingDepth: DEFAULT_MAX_DEPTH,
      redelegable: true,
    },
  }
  return hop(linkOf(hop(signIn, SUPERVISOR, caller)), caller, SEARCH_TOOL)
}

export type Minter = (changes?: Partial<ProfileClaims>) => string

export function createMinter({ alg, kid, privateKey }: SigningKey, issuer = ISSUER): Minter {
  const signer = createTokenSigner(alg, kid, privateKey)
  return (changes) => signer.prepare({ ...newClaims(issuer), ...changes }).sign()
}
