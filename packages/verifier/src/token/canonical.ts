import canonicalize from 'canonicalize'

/**
 * RFC 8785 JSON. Where members are already in order, as in nearly all our tokens, that is what
 * `JSON.stringify` writes, several times faster than the general algorithm.
 */
export function canonicalJson(value: object): string {
  if (isInCanonicalOrder(value)) {
    const json = JSON.stringify(value)
    // Lone surrogates, which RFC 8785 forbids, are the only characters escaped this way.
    if (!json.includes('\\ud')) return json
  }
  return canonicalize(value) ?? ''
}

function isInCanonicalOrder(value: unknown): boolean {
  if (typeof value !== 'object') return typeof value !== 'number' || Number.isFinite(value)
  if (Array.isArray(value)) {
    for (const item of value as unknown[]) {
      if (typeof item !== 'string' && !isInCanonicalOrder(item)) return false
    }
    return true
  }
  let previous = ''
  for (const name in value) {
    const member: unknown = value[name as keyof typeof value]
    if (name < previous || (typeof member !== 'string' && !isInCanonicalOrder(member))) return false
    previous = name
  }
  return true
}
