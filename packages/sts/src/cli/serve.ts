import { describeError } from '@procura/verifier/internals'
import { Command } from 'commander'
import { requireCurrentSchema } from '../database/migrate.js'
import { listen } from '../http/server.js'
import { folderKeyStore } from '../keys/folder-store.js'
import { createLogger, type LogLevel } from '../log.js'
import { readRegistryFile } from '../registry/file.js'
import { startService } from '../service.js'
import { provisionTenant } from '../tenants/provision.js'
import type { Resources } from '../tenants/snapshot.js'
import { migrateAt } from './migrate.js'
import {
  databaseOption,
  issuerOption,
  logLevelOption,
  option,
  parsePort,
  stopSignal,
} from './options.js'
import { withDatabase } from './with-database.js'

interface ServeOptions {
  readonly issuer: string
  readonly port: number
  readonly host?: string
  readonly database: string
  readonly keys: string
  readonly registry?: string
  readonly migrations: 'run' | 'check'
  readonly logLevel: LogLevel
}

export const serveCommand = new Command('serve')
  .description('run the token service on PostgreSQL')
  .addOption(issuerOption().makeOptionMandatory())
  .addOption(option('--port <number>', 'port to listen on').argParser(parsePort).default(8080))
  .addOption(
    option(
      '--host <address>',
      'address to listen on (default: all, or loopback for an http issuer)',
    ),
  )
  .addOption(databaseOption())
  .addOption(option('--keys <store>', 'folder for the private signing keys').makeOptionMandatory())
  .addOption(option('--registry <file>', 'registry file to apply, at start and on SIGHUP'))
  .addOption(
    option('--migrations <mode>', 'run them, or only check that procura migrate has')
      .choices(['run', 'check'])
      .default('run'),
  )
  .addOption(logLevelOption())
  .action(serve)

async function serve(options: ServeOptions): Promise<void> {
  const log = createLogger(options.logLevel)
  const registry = options.registry ? await readRegistryFile(options.registry) : undefined
  // The port comes first, so that a node that cannot start has changed nothing.
  const host = options.host || defaultHost(options.issuer)
  const server = await listen(host, options.port)
  try {
    if (options.migrations === 'run') {
      await migrateAt(options.database, (ran) =>
        ran.forEach((migration) => log.info({ migration }, 'migrated')),
      )
    }
    await withDatabase(options.database, async (database) => {
      await requireCurrentSchema(database)
      const keyStore = folderKeyStore(options.keys)
      const resources = { baseUrl: options.issuer, database, keyStore, log, now: Date.now }
      const service = await startService(resources, registry)
      server.serve(service.listener)
      process.on('SIGHUP', () => void reload(resources, options.registry))
      const stopping = stopSignal()
      log.info({ issuer: service.home.issuer, host, port: server.port }, 'listening')

      log.info({ signal: await stopping }, 'stopping')
      await server.close()
      await service.close()
    })
  } finally {
    await server.close()
  }
  log.info('stopped')
}

/** An http issuer is on loopback, and so nothing else should be able to reach it. */
function defaultHost(issuer: string): string {
  const { protocol, hostname } = new URL(issuer)
  if (protocol === 'https:') return '0.0.0.0'
  return hostname === 'localhost' ? '127.0.0.1' : hostname.replace(/[[\]]/g, '')
}

async function reload(resources: Resources, file: string | undefined): Promise<void> {
  try {
    if (file) await provisionTenant(resources, await readRegistryFile(file), 'reload')
  } catch (error) {
    resources.log.error({ cause: describeError(error) }, 'registry not applied; the old one stands')
  }
}
