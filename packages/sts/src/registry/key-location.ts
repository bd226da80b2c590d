import type { IssuerSpec, TrustDomainSpec } from './schema.js'

/** Where an issuer's or trust domain's keys are. Equal locations have equal ids. */
export type KeyLocation = { readonly id: string } & (
  | { readonly kind: 'inline'; readonly keys: readonly object[] }
  | { readonly kind: 'discovery' | 'jwksUri' | 'bundleEndpoint'; readonly url: string }
)

export function issuerKeyLocation({ issuer, jwks, jwksUri }: IssuerSpec): KeyLocation {
  if (jwks !== undefined) return inline(jwks.keys)
  return jwksUri === undefined ? remote('discovery', issuer) : remote('jwksUri', jwksUri)
}

export function trustDomainKeyLocation({
  jwks,
  jwksUri,
  bundleEndpoint,
}: TrustDomainSpec): KeyLocation {
  if (bundleEndpoint !== undefined) return remote('bundleEndpoint', bundleEndpoint)
  return jwksUri === undefined ? inline(jwks?.keys ?? []) : remote('jwksUri', jwksUri)
}

function inline(keys: readonly object[]): KeyLocation {
  return { id: JSON.stringify(keys), kind: 'inline', keys }
}

function remote(kind: 'discovery' | 'jwksUri' | 'bundleEndpoint', url: string): KeyLocation {
  return { id: `${kind} ${url}`, kind, url }
}
