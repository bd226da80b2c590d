import { createSecretKey, randomBytes, type KeyObject } from 'node:crypto'
import { genesisHash } from '../audit/hash-chain.js'
import {
  inTenant,
  NO_TENANT,
  select,
  type Database,
  type Transaction,
} from '../database/database.js'

export interface TenantState {
  /** Goes up with every change that could alter a decision. */
  readonly version: number
  /** Keys the tenant's derived handles and sealed claims. It signs nothing. */
  readonly secret: KeyObject
}

export async function createTenantIfMissing(
  transaction: Transaction,
  tenant: string,
): Promise<void> {
  const created = await select(
    transaction,
    'insert into procura.tenants (id) values (?) on conflict do nothing returning id',
    [tenant],
  )
  if (created.length === 0) return
  await transaction('procura.tenant_state').insert({
    secret: randomBytes(32),
    audit_hash: genesisHash(tenant),
  })
}

export async function readTenantState(
  transaction: Transaction,
  lock: '' | 'for no key update' = '',
): Promise<TenantState> {
  const [row] = await select<{ version: number; secret: Uint8Array }>(
    transaction,
    `select version::float8 as version, secret from procura.tenant_state ${lock}`,
  )
  if (row === undefined) throw new Error("the tenant's state is missing from the database")
  return { version: row.version, secret: createSecretKey(row.secret) }
}

export async function listTenants(database: Database): Promise<string[]> {
  const rows = await inTenant(database, NO_TENANT, (transaction) =>
    select<{ id: string }>(transaction, 'select id from procura.tenants order by id'),
  )
  return rows.map((row) => row.id)
}
