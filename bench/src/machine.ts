import { createRequire } from 'node:module'
import { arch, cpus, release, totalmem, type } from 'node:os'
import { CAN_PIN, CORE_COUNT } from './cores.js'

export function describeMachine(): string {
  const memory = `${(totalmem() / 2 ** 30).toFixed(0)} GiB`
  const pinning = CAN_PIN
    ? 'What is measured runs on core 0, and everything else on the other cores.'
    : 'NOT PINNED (that needs taskset and two cores), so these are not figures for one core.'
  return [
    `- ${cpus()[0]?.model}, ${CORE_COUNT} cores, ${memory}, ${type()} ${release()} ${arch()}`,
    `- Node ${process.versions.node}, OpenSSL ${process.versions.openssl}`,
    `- ${pinning}`,
  ].join('\n')
}

export function describePackages(...names: string[]): string {
  // By path, since not every package exports its package.json.
  const require = createRequire(import.meta.url)
  const versionOf = (name: string): string =>
    (require(`../node_modules/${name}/package.json`) as { version: string }).version
  return names.map((name) => `${name} ${versionOf(name)}`).join(', ')
}
