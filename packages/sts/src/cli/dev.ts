// oidc-provider and the embedded database load only when asked for, and never under `serve`.
import { Command, Option } from 'commander'
import { DevClient } from '../dev/client.js'
import type { DevFacts } from '../dev/routes.js'
import { signIn } from '../dev/sign-in.js'
import type { DevStack } from '../dev/stack.js'
import { createLogger, type LogLevel } from '../log.js'
import { SetupError } from '../setup-error.js'
import { logLevelOption, parsePort, stopSignal } from './options.js'

interface PortOption {
  readonly port: number
}

// Not PROCURA_PORT or PROCURA_REGISTRY: a shell set up for `serve` must not steer `dev`.
const portOption = (): Option =>
  new Option('--port <number>', 'port of procura dev')
    .env('PROCURA_DEV_PORT')
    .argParser(parsePort)
    .default(8080)

export const demoCommand = new Command('demo')
  .description('run a chain of agents once, on embedded parts, and show what happens')
  .action(async () => {
    await (await import('../demo/story.js')).runDemo()
  })

export const devCommand = new Command('dev')
  .description('run a local token service with sample users and SVIDs; nothing is kept')
  .enablePositionalOptions()
  .addOption(portOption())
  .option('--registry <file>', 'registry file to use in place of the sample one')
  .addOption(logLevelOption())
  .action(async (options: PortOption & { registry?: string; logLevel: LogLevel }) => {
    const { startDevStack } = await import('../dev/stack.js')
    const stack = await startDevStack({ ...options, log: createLogger(options.logLevel) })
    const stopping = stopSignal()
    console.log(welcome(stack))
    await stopping
    await stack.close()
  })

devCommand
  .command('token')
  .description("sign a sample user in, and print the user's token")
  .argument('[user]', 'any name', 'alice')
  .option('--audience <workload>', "the agent that the user calls (default: the registry's first)")
  .option('--scope <scopes>', 'space-separated (default: every scope of any workload)')
  .addOption(portOption())
  .action(async (user: string, options: PortOption & { audience?: string; scope?: string }) => {
    const facts = await new DevClient(options.port).facts()
    const audience = workloadNamed(options.audience, facts)
    const scope = options.scope ?? facts.scopes.join(' ')
    console.log(await signIn(facts.userIssuer, { user, audience, scope }))
  })

devCommand
  .command('svid')
  .description("print a workload's JWT-SVID")
  .argument('[workload]', "a SPIFFE ID, or its last segment (default: the registry's first)")
  .addOption(portOption())
  .action(async (workload: string | undefined, { port }: PortOption) => {
    const dev = new DevClient(port)
    console.log(await dev.svid(workloadNamed(workload, await dev.facts())))
  })

devCommand
  .command('audit')
  .description('print the audit log, one JSON record a line')
  .addOption(portOption())
  .action(async ({ port }: PortOption) => {
    console.log(await new DevClient(port).audit())
  })

function workloadNamed(name: string | undefined, { workloads }: DevFacts): string {
  if (name?.includes(':')) return name
  const [match, rival] = name
    ? workloads.filter((id) => id.endsWith(`/${name}`))
    : workloads.slice(0, 1)
  if (match !== undefined && rival === undefined) return match
  throw new SetupError(`name one workload; the registry has ${workloads.join(', ') || 'none'}`)
}

function welcome({ issuer, port, firstTarget = '<target>' }: DevStack): string {
  const at = port === 8080 ? '' : ` --port ${port}`
  return `
Procura is running at ${issuer}, for development only. Try an exchange:

  curl ${issuer}/token \\
    -d grant_type=urn:ietf:params:oauth:grant-type:token-exchange \\
    -d subject_token_type=urn:ietf:params:oauth:token-type:jwt \\
    -d subject_token="$(${ownCommand()} dev token alice${at})" \\
    -d actor_token_type=urn:ietf:params:oauth:token-type:jwt \\
    -d actor_token="$(${ownCommand()} dev svid${at})" \\
    --data-urlencode audience=${shellWord(firstTarget)}
`
}

/** This program as another terminal can run it, whether or not it is on the PATH there. */
function ownCommand(): string {
  return shellWord(process.argv[1] ?? 'procura')
}

function shellWord(text: string): string {
  return /^[\w./:@+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`
}
