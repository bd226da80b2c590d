import { hash } from 'node:crypto'
import { canonicalJson } from '@procura/verifier/internals'
import { derivedHandle } from '../revocation/handles.js'
import type { Revocation } from '../revocation/revocations.js'
import { revoke } from '../revocation/store.js'
import type { Change } from '../tenants/change.js'
import { diffRegistry, type EntryChange } from './diff.js'
import { entriesOf, type Entry } from './entries.js'
import type { RegistryFile } from './file.js'
import type { Registry } from './registry.js'
import type { Declaration, Mistake } from './schema.js'
import {
  claimPrefixes,
  deleteEntries,
  loadAppliedFiles,
  loadRegistry,
  saveAppliedFile,
  saveEntries,
  type FileDigests,
} from './store.js'
import { prefixMistakes } from './subjects.js'

/** A reload is something that an operator asked for. A start may be an old node coming back. */
export type Occasion = 'start' | 'reload'

/**
 * Applies a file unless its content was applied before, so that a node restarting with an old
 * copy never undoes a later change. Fresh key files do not make an old copy new. For the current
 * copy, key files may go back to what they were if that is asked for, or only withdraws keys.
 */
export async function applyFileOnce(
  change: Change,
  file: RegistryFile,
  ownIssuer: string,
  occasion: Occasion,
): Promise<'applied' | 'unchanged' | 'superseded'> {
  const digests = digestsOf(file.declaration)
  const applied = await loadAppliedFiles(change.transaction)
  const seen = (member: keyof FileDigests): boolean =>
    applied.some((earlier) => earlier[member] === digests[member])
  const [latest] = applied
  if (latest?.digest === digests.digest) return 'unchanged'
  const before = await loadRegistry(change.transaction)
  const superseded =
    latest?.digestWithoutKeys === digests.digestWithoutKeys
      ? seen('digest') && occasion === 'start' && addsKeys(before, file.declaration)
      : seen('digestWithoutKeys')
  if (superseded) return 'superseded'

  await saveAppliedFile(change.transaction, digests, change.version)
  change.record({
    type: 'registry.apply',
    digest: digests.digest,
    revision: file.declaration.revision,
  })
  await applyFile(change, file, before, ownIssuer)
  return 'applied'
}

async function applyFile(
  change: Change,
  file: RegistryFile,
  before: Registry,
  ownIssuer: string,
): Promise<void> {
  const { transaction } = change
  const { declaration } = file
  file.refuse([
    ...prefixMistakes(declaration, before.subjectPrefixes),
    ...selfTrustMistakes(declaration, ownIssuer),
  ])

  const changes = diffRegistry(before, entriesOf(declaration))
  const entries = (removed: boolean): EntryChange['entry'][] =>
    changes.filter(({ action }) => (action === 'removed') === removed).map(({ entry }) => entry)
  await saveEntries(transaction, entries(false))
  await deleteEntries(transaction, entries(true))
  await claimPrefixes(transaction, declaration)
  await revoke(
    change,
    changes.flatMap((entryChange) => revocationsFor(entryChange, change)),
  )
  for (const { action, entry, revokedHandle } of changes) {
    const { kind, name, spec } = entry
    const revoked = revokedHandle !== undefined
    change.record({ type: 'registry.change', action, kind, name, spec, revoked })
  }
}

function revocationsFor({ entry, revokedHandle }: EntryChange, change: Change): Revocation[] {
  if (revokedHandle === undefined) return []
  if (entry.kind !== 'user') return [{ handle: revokedHandle, kind: entry.kind, cutOff: null }]
  const handle = derivedHandle(change.secret, 'principal', entry.name)
  return [{ handle, kind: 'principal', cutOff: Math.floor(change.nowMs / 1000) }]
}

/** Were we our own upstream, a chain could start afresh without its actors. */
function selfTrustMistakes({ issuers = [] }: Declaration, ownIssuer: string): Mistake[] {
  const message = 'this service cannot be its own upstream; its tokens need no entry here'
  return issuers.flatMap(({ issuer, aliases = [] }, index) =>
    [issuer, ...aliases].includes(ownIssuer) ? [{ path: ['issuers', index], message }] : [],
  )
}

function addsKeys({ entries }: Registry, declaration: Declaration): boolean {
  const keysOf = ({ kind, name, spec }: Entry): string[] =>
    [
      ...(('jwks' in spec && spec.jwks?.keys) || []),
      ...(('endpointAuthorities' in spec && spec.endpointAuthorities) || []),
    ].map((key) => canonicalJson([kind, name, key]))
  const trusted = new Set(entries.flatMap(keysOf))
  return entriesOf(declaration)
    .flatMap(keysOf)
    .some((key) => !trusted.has(key))
}

function digestsOf(declaration: Declaration): FileDigests {
  const withoutKeys = <Spec extends object>(specs: Spec[] | undefined): Spec[] | undefined =>
    specs?.map((spec) => ({ ...spec, jwks: undefined, endpointAuthorities: undefined }))
  const issuers = withoutKeys(declaration.issuers)
  const workloadIssuers = withoutKeys(declaration.workloadIssuers)
  const trustDomains = withoutKeys(declaration.trustDomains)
  return {
    digest: hash('sha256', canonicalJson(declaration)),
    digestWithoutKeys: hash(
      'sha256',
      canonicalJson({ ...declaration, issuers, workloadIssuers, trustDomains }),
    ),
  }
}
