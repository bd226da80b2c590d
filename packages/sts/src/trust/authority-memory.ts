import { hash } from 'node:crypto'
import type { AuthorityMemory } from '@procura/spiffe'
import { inTenant, select, type Database } from '../database/database.js'

/** Shared by all nodes. A new endpoint or bootstrap bundle is a new location, and starts afresh. */
export function authorityMemory(
  database: Database,
  tenant: string,
  locationId: string,
): AuthorityMemory {
  const location = hash('sha256', locationId)
  return {
    async recall() {
      const [row] = await inTenant(database, tenant, (transaction) =>
        select<{ authorities: string[] }>(
          transaction,
          'select authorities from procura.federated_authorities where location = ?',
          [location],
        ),
      )
      return row?.authorities
    },
    async remember({ x509Authorities, sequence }) {
      await inTenant(database, tenant, (transaction) =>
        select(
          transaction,
          `insert into procura.federated_authorities as known (location, authorities, sequence)
           values (?, ?::text::jsonb, ?) on conflict (tenant_id, location) do update
           set authorities = excluded.authorities, sequence = excluded.sequence
           where (excluded.sequence < known.sequence) is not true`,
          [location, JSON.stringify(x509Authorities), sequence ?? null],
        ),
      )
    },
  }
}
