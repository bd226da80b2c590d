import type { JWK } from 'jose'

export interface PeerKind {
  readonly framework: 'oidc-provider' | 'jmondi'
  /** Where its registry and audit log are. Without it, nothing is stored. */
  readonly database?: string
  readonly cacheSvids?: boolean
}

export interface PeerConfig extends PeerKind {
  readonly issuer: string
  readonly publicJwk: JWK
  readonly privateJwk: JWK
  readonly identityProviderJwk: JWK
  readonly trustDomainJwk: JWK
}

export const JWKS_PATH = '/.well-known/jwks.json'
