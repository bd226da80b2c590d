import type {
  Declaration,
  EdgeSpec,
  IssuerSpec,
  SettingsSpec,
  TrustDomainSpec,
  UserSpec,
  WorkloadIssuerSpec,
  WorkloadSpec,
} from './schema.js'

/** A declaration in pieces that are stored, compared, audited and revoked one by one. */
export type Entry = { readonly name: string } & (
  | { readonly kind: 'settings'; readonly spec: SettingsSpec }
  | { readonly kind: 'issuer'; readonly spec: IssuerSpec }
  | { readonly kind: 'trust_domain'; readonly spec: TrustDomainSpec }
  | { readonly kind: 'workload_issuer'; readonly spec: WorkloadIssuerSpec }
  | { readonly kind: 'workload'; readonly spec: WorkloadSpec }
  | { readonly kind: 'edge'; readonly spec: EdgeSpec }
  | { readonly kind: 'user'; readonly spec: UserSpec }
)

export type StoredEntry = Entry & { readonly handle: string }

/** Neither a SPIFFE ID nor a target can contain a space. */
function edgeName(from: string, target: string): string {
  return `${from} ${target}`
}

export function entriesOf(declaration: Declaration): Entry[] {
  const { signing, tokens, classifications, roles } = declaration
  const {
    issuers = [],
    trustDomains = [],
    workloadIssuers = [],
    workloads = [],
    users = [],
  } = declaration
  return [
    { kind: 'settings', name: 'tenant', spec: { signing, tokens, classifications, roles } },
    ...issuers.map((spec): Entry => ({ kind: 'issuer', name: spec.issuer, spec })),
    ...trustDomains.map((spec): Entry => ({ kind: 'trust_domain', name: spec.name, spec })),
    ...workloadIssuers.map((spec): Entry => ({ kind: 'workload_issuer', name: spec.issuer, spec })),
    ...workloads.flatMap(({ delegatesTo = [], ...spec }): Entry[] => [
      { kind: 'workload', name: spec.id, spec },
      ...delegatesTo.map((edge): Entry => ({
        kind: 'edge',
        name: edgeName(spec.id, edge.target),
        spec: { from: spec.id, ...edge },
      })),
    ]),
    ...users.map((spec): Entry => ({ kind: 'user', name: spec.id, spec })),
  ]
}
