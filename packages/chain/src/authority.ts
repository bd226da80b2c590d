import { intersectPatterns, matchesAny } from './pattern.js'

/** Everything that a holder may do. It changes only through {@link intersect}. */
export interface Authority {
  readonly scopes: readonly string[]
  /** Patterns for the targets of all later hops. */
  readonly audiences: readonly string[]
  /** Patterns for the resources that may be touched. */
  readonly resources: readonly string[]
  /**
   * The classification ceiling, spelt as every level up to it. A tool then needs no copy of the
   * tenant's ordered list, and reordering that list cannot widen a token.
   */
  readonly classifications: readonly string[]
  /** Seconds since the epoch. */
  readonly expiresAt: number
  /** How many more actors may be added. */
  readonly remainingDepth: number
  readonly redelegable: boolean
}

/** A ceiling on some members of an Authority. A member that is absent limits nothing. */
export type Limits = Partial<Authority>

/** True only if `parent` allows everything that `child` allows. */
export function covers(parent: Authority, child: Authority): boolean {
  return (
    child.scopes.every(memberOf(parent.scopes)) &&
    child.audiences.every((pattern) => matchesAny(parent.audiences, pattern)) &&
    child.resources.every((pattern) => matchesAny(parent.resources, pattern)) &&
    child.classifications.every(memberOf(parent.classifications)) &&
    child.expiresAt <= parent.expiresAt &&
    child.remainingDepth <= parent.remainingDepth &&
    (parent.redelegable || !child.redelegable)
  )
}

/** An Authority that allows only what both `a` and `b` allow. */
export function intersect(a: Authority, b: Limits): Authority {
  return {
    scopes: b.scopes ? a.scopes.filter(memberOf(b.scopes)) : a.scopes,
    audiences: b.audiences ? intersectPatterns(a.audiences, b.audiences) : a.audiences,
    resources: b.resources ? intersectPatterns(a.resources, b.resources) : a.resources,
    classifications: b.classifications
      ? a.classifications.filter(memberOf(b.classifications))
      : a.classifications,
    expiresAt: Math.min(a.expiresAt, b.expiresAt ?? Infinity),
    remainingDepth: Math.min(a.remainingDepth, b.remainingDepth ?? Infinity),
    redelegable: a.redelegable && (b.redelegable ?? true),
  }
}

/** Building a set pays only for long lists, where scanning would be quadratic. */
function memberOf(list: readonly string[]): (name: string) => boolean {
  if (list.length <= 16) return (name) => list.includes(name)
  const set = new Set(list)
  return (name) => set.has(name)
}
