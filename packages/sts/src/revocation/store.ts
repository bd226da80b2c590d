import { select, type Transaction } from '../database/database.js'
import { LONGEST_TOKEN_LIFE_MS } from '../registry/schema.js'
import type { Change } from '../tenants/change.js'
import { Revocations, type Revocation } from './revocations.js'

export async function revoke(change: Change, revocations: readonly Revocation[]): Promise<void> {
  await change.transaction.raw(
    `insert into procura.revocations (version, revoked_at, handle, kind, cut_off)
     select ?, ?, handle, kind, "cutOff"
     from json_to_recordset(?::text::json) as given (handle text, kind text, "cutOff" bigint)`,
    [change.version, new Date(change.nowMs), JSON.stringify(revocations)],
  )
}

/** Every cut-off, and the other revocations that a live token could still carry. */
export async function loadRevocations(
  transaction: Transaction,
  nowMs: number,
): Promise<Revocations> {
  const rows = await select<Revocation>(
    transaction,
    `select handle, kind, max(cut_off)::float8 as "cutOff" from procura.revocations
     where cut_off is not null or revoked_at > ? group by handle, kind`,
    [new Date(nowMs - LONGEST_TOKEN_LIFE_MS)],
  )
  return new Revocations(rows)
}
