/** A SPIFFE ID that has passed {@link parseSpiffeId}. */
export interface SpiffeId {
  readonly id: string
  readonly trustDomain: string
  /** Empty, or segments that each start with a slash. */
  readonly path: string
}

export class SpiffeIdError extends Error {
  override readonly name = 'SpiffeIdError'
}

const SCHEME = 'spiffe://'
const MAX_ID_LENGTH = 2048
const TRUST_DOMAIN = /^[a-z0-9._-]{1,255}$/
const SEGMENT = /^[A-Za-z0-9._-]+$/

/** Parses by the SPIFFE ID standard, §2. Nothing is normalised: one identity has one spelling. */
export function parseSpiffeId(id: string): SpiffeId {
  const problem = spiffeIdProblem(id)
  if (problem !== undefined) throw new SpiffeIdError(`a SPIFFE ID ${problem}`)
  const slash = id.indexOf('/', SCHEME.length)
  const pathStart = slash === -1 ? id.length : slash
  return { id, trustDomain: id.slice(SCHEME.length, pathStart), path: id.slice(pathStart) }
}

export function isSpiffeId(value: unknown): value is string {
  return typeof value === 'string' && spiffeIdProblem(value) === undefined
}

export function isTrustDomainName(name: string): boolean {
  return TRUST_DOMAIN.test(name)
}

/** The rule that `id` breaks, worded to follow "a SPIFFE ID", or undefined if it is valid. */
export function spiffeIdProblem(id: string): string | undefined {
  if (!id.startsWith(SCHEME)) return `must start with ${SCHEME}`
  if (id.length > MAX_ID_LENGTH) return `must be at most ${MAX_ID_LENGTH} characters long`
  const [trustDomain = '', ...segments] = id.slice(SCHEME.length).split('/')
  if (!isTrustDomainName(trustDomain)) {
    return 'must have a trust domain of 1 to 255 lowercase letters, digits, dots, dashes or underscores'
  }
  for (const segment of segments) {
    if (segment === '') return 'must not have an empty path segment or a trailing slash'
    if (segment === '.' || segment === '..') return 'must not have a . or .. path segment'
    if (!SEGMENT.test(segment)) {
      return 'must have only letters, digits, dots, dashes and underscores in its path segments'
    }
  }
  return undefined
}
