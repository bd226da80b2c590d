import type { IssuerSpec, TrustDomainSpec } from './schema.js'

type Place =
  | { readonly kind: 'inline'; readonly keys: readonly object[] }
  | { readonly kind: 'discovery' | 'jwksUri' | 'https_web'; readonly url: string }
  | {
      readonly kind: 'workloadApi'
      readonly address: string | undefined
      readonly trustDomain: string
    }
  | {
      readonly kind: 'https_spiffe'
      readonly url: string
      readonly trustDomain: string
      readonly endpointId: string
      readonly bootstrap: readonly string[]
    }

/** Where an issuer's or trust domain's keys are. Equal locations have equal ids. */
export type KeyLocation = Place & { readonly id: string }

export function issuerKeyLocation({
  issuer,
  jwks,
  jwksUri,
}: Pick<IssuerSpec, 'issuer' | 'jwks' | 'jwksUri'>): KeyLocation {
  if (jwks !== undefined) return located({ kind: 'inline', keys: jwks.keys })
  return located(
    jwksUri === undefined ? { kind: 'discovery', url: issuer } : { kind: 'jwksUri', url: jwksUri },
  )
}

export function trustDomainKeyLocation(spec: TrustDomainSpec): KeyLocation {
  const { name: trustDomain, workloadApi, bundleEndpoint: url, endpointId, jwksUri } = spec
  if (workloadApi !== undefined) {
    return located({
      kind: 'workloadApi',
      address: workloadApi === true ? undefined : workloadApi,
      trustDomain,
    })
  }
  if (url !== undefined && endpointId !== undefined) {
    const bootstrap = spec.endpointAuthorities ?? []
    return located({ kind: 'https_spiffe', url, trustDomain, endpointId, bootstrap })
  }
  if (url !== undefined) return located({ kind: 'https_web', url })
  return located(
    jwksUri === undefined
      ? { kind: 'inline', keys: spec.jwks?.keys ?? [] }
      : { kind: 'jwksUri', url: jwksUri },
  )
}

function located(place: Place): KeyLocation {
  return { ...place, id: JSON.stringify(place) }
}
