import type { Limits } from '@procura/chain'
import type { StoredEntry } from './entries.js'
import { issuerOfSpec, type Issuer } from './issuer.js'
import { issuerKeyLocation, trustDomainKeyLocation, type KeyLocation } from './key-location.js'
import type { SettingsSpec } from './schema.js'
import { levelsUpTo, settingsOf, type Settings } from './settings.js'

interface Revocable {
  readonly handle: string
  readonly disabled: boolean
}

export interface TrustDomain extends Revocable {
  readonly keys: KeyLocation
}

/** An issuer of JWTs that stand in for SVIDs. */
export interface WorkloadIssuer extends Revocable {
  readonly keys: KeyLocation
  /** The tokens' one audience, if it is not the tenant's issuer URL. */
  readonly audience: string | undefined
  /** The SPIFFE ID for each `sub`. */
  readonly subjects: ReadonlyMap<string, string>
}

export interface Workload extends Revocable {
  readonly id: string
  readonly limits: Limits
  /** The issuers whose users it may act for; undefined means all of the tenant's. */
  readonly issuers: readonly string[] | undefined
}

/** One line of the may_act registry: this workload may delegate to that target. */
export interface Edge extends Revocable {
  readonly limits: Limits
  readonly lifetimeSeconds: number | undefined
  /** The user claims that the target gets to see. */
  readonly claims: readonly string[]
}

export interface User extends Revocable {
  readonly limits: Limits
}

/** A tenant's registry, indexed for decisions, with every default applied. */
export class Registry {
  readonly settings: Settings
  /** By `iss`, aliases included. */
  readonly issuers = new Map<string, Issuer>()
  readonly trustDomains = new Map<string, TrustDomain>()
  readonly workloadIssuers = new Map<string, WorkloadIssuer>()
  readonly workloads = new Map<string, Workload>()
  /** By delegating workload, then by target. */
  readonly edges = new Map<string, Map<string, Edge>>()
  readonly users = new Map<string, User>()
  readonly entries: readonly StoredEntry[]
  /** Every subject prefix ever used in this tenant, and the issuer that it belongs to. */
  readonly subjectPrefixes: ReadonlyMap<string, string>
  readonly #owners = new Map<string, string>()

  constructor(entries: readonly StoredEntry[], subjectPrefixes: ReadonlyMap<string, string>) {
    const declared: SettingsSpec = entries.find((entry) => entry.kind === 'settings')?.spec ?? {}
    this.settings = settingsOf(declared)
    this.entries = entries
    this.subjectPrefixes = subjectPrefixes
    for (const entry of entries) this.#index(entry)
  }

  edge(from: string, target: string): Edge | undefined {
    return this.edges.get(from)?.get(target)
  }

  /** The workload that receives tokens for `audience`: its owner, or the one of that name. */
  workloadAt(audience: string): string {
    return this.#owners.get(audience) ?? audience
  }

  isDisabledTarget(audience: string): boolean {
    return this.workloads.get(this.workloadAt(audience))?.disabled ?? false
  }

  /** Every enabled entry that has keys. */
  keyHolders(): { label: string; keys: KeyLocation }[] {
    const issuers = [...this.issuers].filter(([iss, { name }]) => iss === name)
    const kinds = [
      ['issuer', issuers],
      ['trust domain', this.trustDomains],
      ['workload issuer', this.workloadIssuers],
    ] as const
    return kinds.flatMap(([kind, entries]) =>
      [...entries].flatMap(([name, { keys, disabled }]) =>
        disabled ? [] : [{ label: `${kind} ${name}`, keys }],
      ),
    )
  }

  #index({ kind, name, spec, handle }: StoredEntry): void {
    if (kind === 'settings') return
    const state = { handle, disabled: spec.disabled ?? false }
    const upTo = (ceiling: string | undefined): readonly string[] | undefined =>
      ceiling === undefined ? undefined : levelsUpTo(this.settings, ceiling)

    switch (kind) {
      case 'issuer': {
        const issuer = issuerOfSpec(spec, handle)
        for (const iss of [name, ...issuer.aliases]) this.issuers.set(iss, issuer)
        break
      }
      case 'trust_domain':
        this.trustDomains.set(name, { ...state, keys: trustDomainKeyLocation(spec) })
        break
      case 'workload_issuer': {
        const subjects = new Map(spec.subjects.map(({ subject, workload }) => [subject, workload]))
        this.workloadIssuers.set(name, {
          ...state,
          keys: issuerKeyLocation(spec),
          audience: spec.audience,
          subjects,
        })
        break
      }
      case 'workload': {
        for (const audience of spec.owns ?? []) this.#owners.set(audience, name)
        const { scopes = [], resources, classification, issuers } = spec
        const limits = { scopes, resources, classifications: upTo(classification) }
        this.workloads.set(name, { ...state, id: name, limits, issuers })
        break
      }
      case 'edge': {
        const { scopes, resources, audiences, redelegable, lifetimeSeconds, claims = [] } = spec
        const classifications = upTo(spec.classification)
        const limits = { scopes, resources, audiences, redelegable, classifications }
        const targets = this.edges.get(spec.from) ?? new Map<string, Edge>()
        targets.set(spec.target, { ...state, limits, lifetimeSeconds, claims })
        this.edges.set(spec.from, targets)
        break
      }
      case 'user':
        this.users.set(name, { ...state, limits: { classifications: upTo(spec.clearance) } })
    }
  }
}
