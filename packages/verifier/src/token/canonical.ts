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
  if (typeof value === 'number') return Number.isFinite(value)
  if (typeof value !== 'object' || value === null) return true
  if (Array.isArray(value)) return value.every(isInCanonicalOrder)
  let previous = ''
  for (const name in value) {
    const member: unknown = value[name as keyof typeof value]
    if (name < previous || !isInCanonicalOrder(member)) return false
    previous = name
  }
  return true
}
