import { lstat, readdir } from 'node:fs/promises'
import { join, sep } from 'node:path'
import { print, printTable, progress, whole } from '../report.js'
import type { Suite } from '../suite.js'
import { atMost, type Target } from '../targets.js'
import { installVerifier } from './install.js'

export const sizeSuite: Suite = { contenders: ['procura'], run }

async function run(): Promise<Target[]> {
  progress('packing and installing the verifier')
  const sizes = [...(await bytesByPackage(await installVerifier()))]
  const total = sizes.reduce((sum, [, bytes]) => sum + bytes, 0)

  print('The packed verifier, installed by npm in an empty project, where it verified a token.')
  printTable(
    ['In node_modules', 'Bytes in files'],
    [...sizes.map(([name, bytes]) => [name, whole(bytes)]), ['All', whole(total)]],
  )
  return [atMost('The verifier with its dependencies', 1000, 'kB', total / 1000)]
}

async function bytesByPackage(modules: string): Promise<Map<string, number>> {
  const sizes = new Map<string, number>()
  for (const path of (await readdir(modules, { recursive: true })).sort()) {
    const entry = await lstat(join(modules, path))
    if (!entry.isFile()) continue
    const name = path.split(sep, path.startsWith('@') ? 2 : 1).join('/')
    sizes.set(name, (sizes.get(name) ?? 0) + entry.size)
  }
  return sizes
}
