// The policy that every contender enforces, and the requests that they are all sent.
import { RESEARCHER, SEARCH_TOOL, SUPERVISOR } from '../cast.js'

export const EXCHANGE_GRANT = 'urn:ietf:params:oauth:grant-type:token-exchange'
export const JWT_TYPE = 'urn:ietf:params:oauth:token-type:jwt'
export const LIFETIME_SECONDS = 180
export const MAX_DEPTH = 8

export interface Workload {
  readonly id: string
  readonly scopes: readonly string[]
  readonly delegatesTo: readonly { readonly target: string; readonly scopes: readonly string[] }[]
}

// The user, the supervisor and its edge each lack a scope that the other two have, so each of the
// three can be shown to limit the result.
export const USER_SCOPES = ['search:read', 'docs:read', 'not:actor', 'not:edge']
export const WORKLOADS: readonly Workload[] = [
  {
    id: SUPERVISOR,
    scopes: ['search:read', 'docs:read', 'not:user', 'not:edge'],
    delegatesTo: [
      { target: RESEARCHER, scopes: ['search:read', 'docs:read', 'not:user', 'not:actor'] },
    ],
  },
  {
    id: RESEARCHER,
    scopes: ['search:read'],
    delegatesTo: [
      { target: SEARCH_TOOL, scopes: ['search:read'] },
      // A cycle, along which a chain can be made too deep.
      { target: SUPERVISOR, scopes: ['search:read'] },
    ],
  },
]

export interface Hop {
  readonly actor: string
  readonly target: string
  readonly scope: string
}

export const HOPS = {
  first: { actor: SUPERVISOR, target: RESEARCHER, scope: 'search:read docs:read' },
  later: { actor: RESEARCHER, target: SEARCH_TOOL, scope: 'search:read' },
} satisfies Record<string, Hop>

export type HopName = keyof typeof HOPS
export type PerHop<T> = Record<HopName, T>
export const HOP_NAMES: readonly HopName[] = ['first', 'later']

export function perHop<T>(valueOf: (hop: HopName) => T): PerHop<T> {
  return { first: valueOf('first'), later: valueOf('later') }
}
