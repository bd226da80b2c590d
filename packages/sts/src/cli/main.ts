import { createRequire } from 'node:module'
import { describeError } from '@procura/verifier/internals'
import { Command } from 'commander'
import { auditCommand } from './audit.js'
import { checkCommand } from './check.js'
import { demoCommand, devCommand } from './dev.js'
import { doctorCommand } from './doctor.js'
import { inspectCommand } from './inspect.js'
import { migrateCommand } from './migrate.js'
import { serveCommand } from './serve.js'
import { sidecarCommand } from './sidecar.js'

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string }

const program = new Command('procura')
  .description('A token service for chains of AI agents (RFC 8693).')
  .version(version)
  .enablePositionalOptions()
for (const command of [
  demoCommand,
  devCommand,
  serveCommand,
  sidecarCommand,
  doctorCommand,
  inspectCommand,
  checkCommand,
  migrateCommand,
  auditCommand,
]) {
  program.addCommand(command)
}

try {
  await program.parseAsync()
} catch (error) {
  console.error(`error: ${describeError(error)}`)
  process.exitCode = 1
}
