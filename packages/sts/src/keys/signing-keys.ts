import type { TokenAlgorithm } from '@procura/chain'
import type { KeyMaterial } from '@procura/verifier/internals'
import { select, type Transaction } from '../database/database.js'
import { LONGEST_TOKEN_LIFE_MS } from '../registry/schema.js'
import { SetupError } from '../setup-error.js'
import type { Change } from '../tenants/change.js'
import type { KeyStore } from './key-store.js'
import { generatePrivateKey } from './private-key.js'

export interface KeyRecord {
  readonly kid: string
  readonly algorithm: TokenAlgorithm
  readonly publicJwk: KeyMaterial
  readonly retiredAt: Date | null
}

export function loadKeyRecords(transaction: Transaction): Promise<KeyRecord[]> {
  return select<KeyRecord>(
    transaction,
    `select kid, algorithm, public_jwk as "publicJwk", retired_at as "retiredAt"
     from procura.signing_keys order by created_at desc`,
  )
}

/** A retired key verifies for as long as a token that it signed can live. */
export function verifiesUntil({ retiredAt }: KeyRecord): number {
  return (retiredAt?.getTime() ?? Infinity) + LONGEST_TOKEN_LIFE_MS
}

/** Leaves the tenant with a signing key for `algorithm`: its own, one put in the store, or a new one. */
export async function ensureSigningKey(
  change: Change,
  store: KeyStore,
  algorithm: TokenAlgorithm,
): Promise<void> {
  const { transaction, tenant } = change
  const records = await loadKeyRecords(transaction)
  const stored = await store.list(tenant)
  const current = records.find((record) => record.retiredAt === null)
  if (current?.algorithm === algorithm) {
    if (stored.some((key) => key.kid === current.kid)) return
    throw new SetupError(
      `the key store lacks ${current.kid}, the signing key of tenant ${tenant}; ` +
        'give every node the same store, or restore that key',
    )
  }

  const usedKids = new Set(records.map((record) => record.kid))
  let next = stored.find((key) => key.algorithm === algorithm && !usedKids.has(key.kid))
  if (next === undefined) {
    next = await generatePrivateKey(algorithm)
    await store.add(tenant, next)
  }
  const now = new Date(change.nowMs)
  if (current !== undefined) {
    await transaction('procura.signing_keys')
      .where({ kid: current.kid })
      .update({ retired_at: now })
    change.record({ type: 'key.retire', kid: current.kid })
  }
  const added = await select(
    transaction,
    `insert into procura.signing_keys (kid, algorithm, public_jwk, created_at)
     values (?, ?, ?::text::jsonb, ?) on conflict do nothing returning kid`,
    [next.kid, algorithm, JSON.stringify(next.publicJwk), now],
  )
  if (added.length === 0) {
    throw new SetupError(`key ${next.kid} belongs to another tenant; give ${tenant} its own`)
  }
  change.record({ type: 'key.create', kid: next.kid, algorithm })
}
