import { X509Certificate } from 'node:crypto'
import { isJsonObject, isTextList, type JsonObject } from '@procura/chain'
import { parseKeySet, type PublicKey } from '@procura/verifier/internals'

/** One trust domain's bundle (SPIFFE Trust Domain and Bundle, §4). */
export interface Bundle {
  /** The keys that sign JWT-SVIDs. */
  readonly keys: readonly PublicKey[]
  /** The certificates that X509-SVIDs chain to, as base64 DER. */
  readonly x509Authorities: readonly string[]
  readonly sequence: number | undefined
  readonly refreshHintSeconds: number | undefined
}

/** Reads a SPIFFE bundle. Only keys marked `jwt-svid` sign JWTs; with none, no JWT-SVID is valid. */
export function parseBundle(document: unknown): Bundle {
  const keys = parseKeySet(document, ['jwt-svid'])
  const { spiffe_sequence: sequence, spiffe_refresh_hint: hint } = document as JsonObject
  return {
    keys,
    x509Authorities: entriesOf(document).flatMap(({ use, x5c }) =>
      use === 'x509-svid' && isTextList(x5c) ? x5c.slice(0, 1).filter(isCertificate) : [],
    ),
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
  const isBundle = entriesOf(document).some(
    ({ use }) => typeof use === 'string' && use.endsWith('-svid'),
  )
  return isBundle ? parseBundle(document).keys : plainKeys
}

/** An unreadable authority is skipped like an unreadable key. Remembered, it would fail every fetch. */
function isCertificate(base64: string): boolean {
  try {
    new X509Certificate(Buffer.from(base64, 'base64'))
    return true
  } catch {
    return false
  }
}

/** For a document that `parseKeySet` has accepted. */
function entriesOf(keySet: unknown): JsonObject[] {
  return (keySet as { keys: unknown[] }).keys.filter(isJsonObject)
}
