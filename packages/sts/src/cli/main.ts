import { createRequire } from 'node:module'
import { describeError } from '@procura/verifier/internals'
import { Command } from 'commander'

/** Only the command that is asked for is loaded, so that the small ones start quickly. */
const COMMANDS = new Map<string | undefined, () => Promise<Command>>([
  ['demo', async () => (await import('./dev.js')).demoCommand],
  ['dev', async () => (await import('./dev.js')).devCommand],
  ['serve', async () => (await import('./serve.js')).serveCommand],
  ['sidecar', async () => (await import('./sidecar.js')).sidecarCommand],
  ['doctor', async () => (await import('./doctor.js')).doctorCommand],
  ['inspect', async () => (await import('./inspect.js')).inspectCommand],
  ['check', async () => (await import('./check.js')).checkCommand],
  ['migrate', async () => (await import('./migrate.js')).migrateCommand],
  ['audit', async () => (await import('./audit.js')).auditCommand],
])

const { version } = createRequire(import.meta.url)('../../package.json') as { version: string }

const program = new Command('procura')
  .description('A token service for chains of AI agents (RFC 8693).')
  .version(version)
  .enablePositionalOptions()
const asked = COMMANDS.get(process.argv[2])
for (const load of asked ? [asked] : COMMANDS.values()) program.addCommand(await load())

try {
  await program.parseAsync()
} catch (error) {
  console.error(`error: ${describeError(error)}`)
  process.exitCode = 1
}
