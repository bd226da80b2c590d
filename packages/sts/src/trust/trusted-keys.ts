import { bundleEndpoint } from '@procura/spiffe'
import {
  describeError,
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
import type { Logger } from '../log.js'
import type { KeyLocation } from '../registry/key-location.js'

/** The keys of a tenant's issuers and trust domains. Fetched ones survive registry changes. */
export class TrustedKeys {
  readonly #log: Logger
  readonly #now: Clock
  #sources = new Map<string, KeySource>()

  constructor(log: Logger, now: Clock) {
    this.#log = log
    this.#now = now
  }

  at(location: KeyLocation): KeySource {
    let source = this.#sources.get(location.id)
    if (source === undefined) this.#sources.set(location.id, (source = this.#open(location)))
    return source
  }

  keepOnly(locations: readonly KeyLocation[]): void {
    const wanted = new Set(locations.map((location) => location.id))
    this.#sources = new Map([...this.#sources].filter(([id]) => wanted.has(id)))
  }

  #open(location: KeyLocation): KeySource {
    if (location.kind === 'inline') return staticKeys(parseKeySet(location))
    const { kind, url } = location
    const now = this.#now
    const onFailure = ({ error, trustedUntil }: RefreshFailure): void => {
      const facts = { url, cause: describeError(error), trusted_until: trustedUntil }
      this.#log.warn(facts, 'keys could not be refreshed')
    }
    if (kind === 'bundleEndpoint') return bundleEndpoint({ url, now, onFailure })
    return new RemoteKeys({
      async fetch() {
        const jwksUri = kind === 'discovery' ? await discoverJwksUri(url) : url
        return { keys: parseKeySet(await fetchJson(jwksUri)) }
      },
      onFailure,
      now,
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
