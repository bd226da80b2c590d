import type { Clock } from '@procura/verifier/internals'
import { serializeEvent, type AuditEvent } from '../audit/event.js'
import { appendAudit } from '../audit/store.js'
import { inTenant, type Database, type Transaction } from '../database/database.js'
import { createTenantIfMissing, readTenantState, type TenantState } from './store.js'

/** A change in progress. `version` is the one that the tenant will have once it commits. */
export interface Change extends TenantState {
  readonly transaction: Transaction
  readonly tenant: string
  readonly nowMs: number
  readonly record: (event: AuditEvent) => void
}

/**
 * The only way to alter what decisions rest on. It holds the lock that audit appends take, so
 * every token is recorded either before this change or by a node that has seen it.
 */
export function changeTenant<T>(
  { database, now }: { readonly database: Database; readonly now: Clock },
  tenant: string,
  work: (change: Change) => Promise<T>,
): Promise<T> {
  return inTenant(database, tenant, async (transaction) => {
    await createTenantIfMissing(transaction, tenant)
    const state = await readTenantState(transaction, 'for no key update')
    const version = state.version + 1
    const nowMs = now()
    const records: string[] = []
    const record = (event: AuditEvent): void => void records.push(serializeEvent(event, nowMs))

    const result = await work({ ...state, version, transaction, tenant, nowMs, record })
    if (records.length > 0) {
      await transaction('procura.tenant_state').update({ version })
      await appendAudit(transaction, tenant, version, records)
    }
    return result
  })
}
