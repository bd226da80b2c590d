import { isJsonObject, isText, type JsonObject } from '@procura/chain'
import { fetchJson, mayLeadTo, type FetchOptions } from './fetch-json.js'

/** RFC 8414 §3.1: the well-known segment goes between the host and the issuer's path. */
export function oauthMetadataUrl(issuer: string): string {
  const { origin, pathname } = new URL(issuer)
  return `${origin}/.well-known/oauth-authorization-server${pathname.replace(/\/$/, '')}`
}

/** Fetches an issuer's metadata, which must name that same issuer (RFC 8414 §3.3). */
export async function fetchMetadata(
  issuer: string,
  metadataUrl: string,
  options?: FetchOptions,
): Promise<JsonObject> {
  const metadata = await fetchJson(metadataUrl, options)
  if (isJsonObject(metadata) && metadata.issuer === issuer) return metadata
  const found = isJsonObject(metadata) && isText(metadata.issuer) ? metadata.issuer : 'no issuer'
  throw new Error(`${metadataUrl} names ${found}, not ${issuer}`)
}

/** The URL that a metadata member gives, if it is one that can be trusted. */
export function endpointOf(metadata: JsonObject, member: string): string {
  const url = metadata[member]
  const issuer = String(metadata.issuer)
  if (isText(url) && mayLeadTo(issuer, url)) return url
  throw new Error(`the metadata of ${issuer} has no https ${member}`)
}
