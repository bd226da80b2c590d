// RFC 6749 §3.3: printable ASCII without space, double quote or backslash.
const SCOPE_TOKEN = /^[\x21\x23-\x5b\x5d-\x7e]+$/
const SCOPE_CLAIM = /^[\x21\x23-\x5b\x5d-\x7e]+(?: [\x21\x23-\x5b\x5d-\x7e]+)*$/

/** Scopes as our tokens spell them: at least one, with single spaces between. */
export function isScopeClaim(value: unknown): value is string {
  return typeof value === 'string' && SCOPE_CLAIM.test(value)
}

export function isScope(value: unknown): value is string {
  return typeof value === 'string' && SCOPE_TOKEN.test(value)
}

/**
 * Reads scopes given as one space-separated string or as an array. Returns them without repeats,
 * or undefined if any is malformed: a list that is partly unreadable is not trusted in part.
 */
export function parseScopes(value: unknown): string[] | undefined {
  const scopes = typeof value === 'string' ? value.split(' ').filter(Boolean) : value
  return Array.isArray(scopes) && scopes.every(isScope) ? [...new Set(scopes)] : undefined
}
