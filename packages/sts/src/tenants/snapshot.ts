import type { Clock } from '@procura/verifier/internals'
import { inTenant, type Database } from '../database/database.js'
import type { KeyStore } from '../keys/key-store.js'
import { Keyring } from '../keys/keyring.js'
import { loadKeyRecords } from '../keys/signing-keys.js'
import type { Logger } from '../log.js'
import type { Registry } from '../registry/registry.js'
import { loadRegistry } from '../registry/store.js'
import type { Revocations } from '../revocation/revocations.js'
import { loadRevocations } from '../revocation/store.js'
import { readTenantState, type TenantState } from './store.js'

/** The parts of a node that its tenants share. */
export interface Resources {
  readonly baseUrl: string
  readonly database: Database
  readonly keyStore: KeyStore
  readonly log: Logger
  readonly now: Clock
}

/** All that a decision reads, as of one version. It is replaced, never modified. */
export interface Snapshot extends TenantState {
  readonly registry: Registry
  readonly revocations: Revocations
  readonly keyring: Keyring
}

export function loadSnapshot(
  { database, keyStore, now }: Resources,
  tenant: string,
): Promise<Snapshot> {
  return inTenant(
    database,
    tenant,
    async (transaction) => ({
      ...(await readTenantState(transaction)),
      registry: await loadRegistry(transaction),
      revocations: await loadRevocations(transaction, now()),
      keyring: new Keyring(await loadKeyRecords(transaction), () => keyStore.list(tenant), now),
    }),
    'repeatable read',
  )
}
