import { select, type Database, type Transaction } from '../database/database.js'

export interface StoredRecord {
  readonly seq: number
  readonly record: string
  readonly hash: string
}

const PAGE_SIZE = 2000

/**
 * Appends `records` if the tenant is still at `version`, and says whether it was. With no records
 * it only answers that question.
 */
export async function appendAudit(
  database: Database,
  tenant: string,
  version: number,
  records: readonly string[],
): Promise<boolean> {
  const [row] = await select<{ current: boolean | null }>(
    database,
    'select procura.append_audit(?, ?, ?) as current',
    [tenant, version, records.join('\n')],
  )
  return row?.current === true
}

/** The tenant's whole log, in order, a page at a time. */
export async function* readAudit(transaction: Transaction): AsyncGenerator<StoredRecord[]> {
  // Without statistics, as after a restore, the planner would sort the whole log for each page.
  await transaction.raw('set local enable_sort = off')
  for (let after = Number.MIN_SAFE_INTEGER; ;) {
    const page = await select<StoredRecord>(
      transaction,
      `select r.seq::float8 as seq, record::text as record, encode(hash, 'hex') as hash
       from procura.audit_records r where r.seq > ? order by r.seq limit ${PAGE_SIZE}`,
      [after],
    )
    const last = page.at(-1)
    if (last === undefined) return
    yield page
    after = last.seq
  }
}

export async function readAuditHead(
  transaction: Transaction,
): Promise<{ seq: number; hash: string } | undefined> {
  const [head] = await select<{ seq: number; hash: string }>(
    transaction,
    "select audit_seq::float8 as seq, encode(audit_hash, 'hex') as hash from procura.tenant_state",
  )
  return head
}
