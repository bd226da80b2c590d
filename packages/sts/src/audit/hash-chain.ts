import { createHash } from 'node:crypto'

/** Where a tenant's chain starts, so that one tenant's log cannot pass for another's. */
export function genesisHash(tenant: string): Buffer {
  return createHash('sha256').update(`procura-audit:${tenant}`).digest()
}

/** What `procura.append_audit` computes. Verification does not take the database's word for it. */
export function nextHash(previous: Buffer, seq: number, record: string): Buffer {
  const position = Buffer.allocUnsafe(8)
  position.writeBigInt64BE(BigInt(seq))
  return createHash('sha256').update(previous).update(position).update(record).digest()
}
