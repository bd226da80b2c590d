import { inTenant, select, type Database, type Transaction } from '../database/database.js'
import { DEFAULT_TENANT } from '../tenants/names.js'
import { listTenants } from '../tenants/store.js'
import { genesisHash, nextHash } from './hash-chain.js'
import { readAudit, readAuditHead } from './store.js'

export type AuditVerdict =
  | { readonly intact: true; readonly records: number; readonly head: string }
  | { readonly intact: false; readonly problem: string }

/** The list of tenants could itself have been tampered with, so logs are also sought without it. */
export async function tenantsWithLogs(database: Database): Promise<string[]> {
  const heads = 'select tenant_id as id from procura.tenant_state'
  const unlisted = [
    ...(await inTenant(database, DEFAULT_TENANT, (transaction) =>
      select<{ id: string }>(transaction, heads),
    )),
    // Outside the service's role, a superuser sees them all.
    ...(await select<{ id: string }>(database, heads)),
  ]
  return [...new Set([...(await listTenants(database)), ...unlisted.map(({ id }) => id)])]
}

/** Recomputes a tenant's hash chain, from one consistent view of a log that may be growing. */
export function verifyAudit(database: Database, tenant: string): Promise<AuditVerdict> {
  return inTenant(database, tenant, (transaction) => walk(transaction, tenant), 'repeatable read')
}

async function walk(transaction: Transaction, tenant: string): Promise<AuditVerdict> {
  const broken = (problem: string): AuditVerdict => ({ intact: false, problem })
  let hash = genesisHash(tenant)
  let count = 0
  for await (const page of readAudit(transaction)) {
    for (const stored of page) {
      count += 1
      if (stored.seq < count) return broken(`record ${stored.seq} was inserted`)
      if (stored.seq > count) return broken(`record ${count} is missing`)
      hash = nextHash(hash, count, stored.record)
      if (hash.toString('hex') !== stored.hash)
        return broken(`record ${count} was altered or moved`)
    }
  }
  const head = await readAuditHead(transaction)
  if (head === undefined) return broken('the head of the log is missing')
  if (head.seq > count) return broken(`records ${count + 1} to ${head.seq} are missing`)
  if (head.seq < count || head.hash !== hash.toString('hex')) {
    return broken('the last record is not the one that the head names')
  }
  return { intact: true, records: count, head: head.hash }
}
