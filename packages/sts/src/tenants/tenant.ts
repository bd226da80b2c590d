import { createSvidValidator } from '@procura/spiffe'
import type { Clock } from '@procura/verifier/internals'
import { AuditAppender } from '../audit/appender.js'
import { serializeEvent, type AuditEvent } from '../audit/event.js'
import { RefusalBudget } from '../audit/refusal-budget.js'
import { appendAudit } from '../audit/store.js'
import type { Logger } from '../log.js'
import { unavailable } from '../refusal.js'
import { createWorkloadTokenCache } from '../trust/mapped-workloads.js'
import { TrustedKeys } from '../trust/trusted-keys.js'
import { issuerOf } from './names.js'
import { loadSnapshot, type Resources, type Snapshot } from './snapshot.js'

export interface Outcome {
  /** What must be in the audit log before anyone learns of this outcome. */
  readonly event?: AuditEvent
}

const MAX_ATTEMPTS = 8

/** One tenant on one node. Caches hang from here, so no tenant shares one with another. */
export class Tenant {
  readonly id: string
  readonly issuer: string
  readonly now: Clock
  readonly log: Logger
  readonly trustedKeys: TrustedKeys
  readonly refusalBudget: RefusalBudget
  readonly validateSvid = createSvidValidator()
  readonly workloadTokens = createWorkloadTokenCache()
  readonly #resources: Resources
  readonly #appender: AuditAppender
  #snapshot: Snapshot
  #reloading: Promise<void> | undefined

  constructor(resources: Resources, id: string, snapshot: Snapshot) {
    this.id = id
    this.issuer = issuerOf(resources.baseUrl, id)
    this.now = resources.now
    this.log = resources.log.child({ tenant: id })
    this.trustedKeys = new TrustedKeys(resources, id)
    this.#followKeysOf(snapshot)
    this.refusalBudget = new RefusalBudget(this.now)
    this.#resources = resources
    this.#snapshot = snapshot
    this.#appender = new AuditAppender((version, records) =>
      appendAudit(resources.database, id, version, records),
    )
  }

  /**
   * The one commit. Decides from memory, then records the outcome only if the database confirms
   * that nothing has changed meanwhile; if something has, catches up and decides again. So an
   * outcome that is returned is both recorded and current, on any number of nodes.
   */
  async commit<T extends Outcome>(decide: (snapshot: Snapshot) => T | Promise<T>): Promise<T> {
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const snapshot = this.#snapshot
      const outcome = await decide(snapshot)
      const record = outcome.event && serializeEvent(outcome.event, this.now())
      if (await this.#appender.append(snapshot.version, record)) return outcome
      if (snapshot === this.#snapshot) await (this.#reloading ??= this.#reload())
    }
    throw unavailable('the tenant changed during every attempt to decide')
  }

  /** A snapshot that the database has just confirmed. */
  async current(): Promise<Snapshot> {
    const { snapshot } = await this.commit((snapshot) => ({ snapshot, event: undefined }))
    return snapshot
  }

  async record(event: AuditEvent): Promise<void> {
    await this.commit(() => ({ event }))
  }

  close(): void {
    this.trustedKeys.follow([])
  }

  #followKeysOf({ registry }: Snapshot): void {
    this.trustedKeys.follow(registry.keyHolders().map(({ keys }) => keys))
  }

  async #reload(): Promise<void> {
    try {
      this.#snapshot = await loadSnapshot(this.#resources, this.id)
      this.#followKeysOf(this.#snapshot)
    } catch (error) {
      throw unavailable(error)
    } finally {
      this.#reloading = undefined
    }
  }
}
