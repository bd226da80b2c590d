import { isJsonObject, type JsonObject } from '@procura/chain'
import { parseKeySet, type PublicKey } from '@procura/verifier/internals'

/** The JWT half of one trust domain's bundle (SPIFFE Trust Domain and Bundle, §4). */
export interface JwtBundle {
  readonly keys: readonly PublicKey[]
  readonly sequence: number | undefined
  readonly refreshHintSeconds: number | undefined
}

/** Reads a SPIFFE bundle. Only keys marked `jwt-svid` count; with none, no SVID is valid. */
export function parseBundle(document: unknown): JwtBundle {
  const keys = parseKeySet(document, ['jwt-svid'])
  const { spiffe_sequence: sequence, spiffe_refresh_hint: hint } = document as JsonObject
  return {
    keys,
    sequence: typeof sequence === 'number' ? sequence : undefined,
    refreshHintSeconds: typeof hint === 'number' && hint > 0 ? hint : undefined,
  }
}

/**
 * The JWT keys of a SPIFFE bundle, or of the plain JWK Set that SPIRE's Workload API and OIDC
 * discovery provider give out in its place, whose keys have no SPIFFE `use`.
 */
export function parseBundleOrKeySet(document: unknown): readonly PublicKey[] {
  const plainKeys = parseKeySet(document)
  const isBundle = (document as { keys: unknown[] }).keys.some(
    (key) => isJsonObject(key) && typeof key.use === 'string' && key.use.endsWith('-svid'),
  )
  return isBundle ? parseBundle(document).keys : plainKeys
}
