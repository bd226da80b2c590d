import {
  bundleEndpoint,
  spiffeBundleEndpoint,
  workloadApiKeys,
  type AuthorityMemory,
  type FollowedKeys,
} from '@procura/spiffe'
import {
  endpointOf,
  fetchJson,
  fetchMetadata,
  oauthMetadataUrl,
  parseKeySet,
  RemoteKeys,
  staticKeys,
  type Clock,
  type KeySource,
  type RefreshFailure,
} from '@procura/verifier/internals'
import type { KeyLocation } from '../registry/key-location.js'

export type OpenKeys = KeySource & Partial<FollowedKeys>

export interface KeyContext {
  readonly now: Clock
  readonly onFailure: (failure: RefreshFailure) => void
  readonly memory: AuthorityMemory
}

export function openKeys(location: KeyLocation, context: KeyContext): OpenKeys {
  switch (location.kind) {
    case 'inline':
      return staticKeys(parseKeySet(location))
    case 'workloadApi':
      return workloadApiKeys({ ...location, ...context })
    case 'https_web':
      return bundleEndpoint({ ...location, ...context })
    case 'https_spiffe':
      return spiffeBundleEndpoint({ ...location, ...context })
    case 'jwksUri':
    case 'discovery':
      return new RemoteKeys({
        ...context,
        async fetch() {
          const { kind, url } = location
          return {
            keys: parseKeySet(
              await fetchJson(kind === 'discovery' ? await discoverJwksUri(url) : url),
            ),
          }
        },
      })
  }
}

/** OpenID Connect Discovery §4, which nearly every provider has, or else RFC 8414. */
async function discoverJwksUri(issuer: string): Promise<string> {
  const openIdUrl = `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`
  const metadata = await fetchMetadata(issuer, openIdUrl).catch((openIdError: unknown) =>
    fetchMetadata(issuer, oauthMetadataUrl(issuer)).catch((oauthError: unknown) => {
      throw new AggregateError([openIdError, oauthError])
    }),
  )
  return endpointOf(metadata, 'jwks_uri')
}
