// Looks at a deployment as a node would, and changes nothing.
import { existsSync } from 'node:fs'
import { connectToPostgres, inTenant, type Database } from '../database/database.js'
import { folderKeyStore } from '../keys/folder-store.js'
import { loadKeyRecords, type KeyRecord } from '../keys/signing-keys.js'
import { diffRegistry } from '../registry/diff.js'
import { entriesOf } from '../registry/entries.js'
import { readRegistryFile, type RegistryFile } from '../registry/file.js'
import { Registry } from '../registry/registry.js'
import { loadRegistry } from '../registry/store.js'
import { DEFAULT_TENANT, issuerOf } from '../tenants/names.js'
import { authorityMemory } from '../trust/authority-memory.js'
import { checkClock, checkDatabase, checkDurability } from './database.js'
import { Concern, examine, skipped, type Finding } from './findings.js'
import { checkService, checkWorkloadApi, counted, fetchKeys, type Recall } from './trust.js'

export interface Deployment {
  readonly issuer?: string
  readonly database?: string
  readonly keys?: string
  readonly registry?: string
}

/** What the checks so far have learnt, for those that follow. */
interface Known {
  tenant: string
  file?: RegistryFile
  database?: Database
  registry?: Registry
  signingKey?: KeyRecord
}

export async function* diagnose(deployment: Deployment): AsyncGenerator<Finding> {
  const known: Known = { tenant: DEFAULT_TENANT }
  const { registry: path, keys } = deployment
  if (path) {
    yield await examine('registry file', async () => {
      known.file = await readRegistryFile(path)
      known.tenant = known.file.declaration.tenant ?? DEFAULT_TENANT
      const entries = entriesOf(known.file.declaration).map((entry) => ({ ...entry, handle: '' }))
      known.registry = new Registry(entries, new Map())
      return `${path} is valid`
    })
  }
  const database = deployment.database ? connectToPostgres(deployment.database) : undefined
  try {
    if (database) yield* diagnoseDatabase(database, known)
    else yield skipped('database, clock', 'give --database')
    yield keys
      ? await examine('key store', () => checkKeyStore(keys, known))
      : skipped('key store', 'give --keys')
    yield* diagnoseTrust(deployment.issuer && issuerOf(deployment.issuer, known.tenant), known)
  } finally {
    await database?.destroy()
  }
}

async function* diagnoseDatabase(database: Database, known: Known): AsyncGenerator<Finding> {
  const finding = await examine('database', () => checkDatabase(database))
  yield finding
  if (finding.verdict === 'FAIL') return
  known.database = database
  yield await examine('durability', () => checkDurability(database))
  yield await examine('clock', () => checkClock(database))
  yield await examine('registry', () =>
    inTenant(database, known.tenant, async (transaction) => {
      const stored = await loadRegistry(transaction)
      known.signingKey = (await loadKeyRecords(transaction)).find((key) => key.retiredAt === null)
      if (stored.entries.length === 0)
        throw new Concern(`tenant ${known.tenant} has no registry yet`)
      known.registry = stored
      const changes = known.file ? diffRegistry(stored, entriesOf(known.file.declaration)) : []
      if (changes.length === 0) return counted([...stored.workloads], 'workload')
      const names = changes.slice(0, 3).map(({ entry }) => `${entry.kind} ${entry.name}`)
      throw new Concern(
        `the database differs from the file in ${counted(changes, 'place')}, such as ${names.join(', ')}`,
      )
    }),
  )
}

async function checkKeyStore(folder: string, { tenant, signingKey }: Known): Promise<string> {
  const stored = await folderKeyStore(folder).list(tenant)
  if (signingKey === undefined) {
    if (stored.length === 0)
      throw new Concern(
        `${folder} ${existsSync(folder) ? 'has no key yet' : 'does not exist'}; serve makes one if it can write there`,
      )
    return `${counted(stored, 'usable key')} in ${folder}`
  }
  const { kid, algorithm } = signingKey
  if (stored.some((key) => key.kid === kid)) return `holds the ${algorithm} signing key ${kid}`
  throw new Error(`${folder} lacks the signing key ${kid}; give every node the same store`)
}

async function* diagnoseTrust(issuer: string | undefined, known: Known): AsyncGenerator<Finding> {
  const { database, tenant, registry, signingKey } = known
  const recall: Recall = async ({ id }) =>
    database && authorityMemory(database, tenant, id).recall()
  if (registry === undefined)
    yield skipped('issuers, bundles', 'they need a valid --registry or --database')
  const findings = (registry?.keyHolders() ?? []).map(({ label, keys }) =>
    examine(label, async () => `${counted(await fetchKeys(keys, recall), 'key')} (${keys.kind})`),
  )
  for (const finding of findings) yield await finding

  if (!issuer) {
    yield skipped('service, Workload API', 'give --issuer')
    return
  }
  yield await examine('service', () => checkService(issuer, signingKey?.kid))
  yield process.env.SPIFFE_ENDPOINT_SOCKET
    ? await examine('Workload API', () => checkWorkloadApi(issuer, registry, recall))
    : skipped('Workload API', 'SPIFFE_ENDPOINT_SOCKET is not set')
}
