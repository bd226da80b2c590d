import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { temporaryFolder } from '../cleanup.js'
import { execute } from '../processes.js'

const DEADLINE_MS = 120_000
const FIRST_USE = `
  import { createVerifier } from '@procura/verifier'
  import { createTestIssuer } from '@procura/verifier/testing'
  const { options, mint } = createTestIssuer()
  const [audience, caller] = ['spiffe://example.org/tool', 'spiffe://example.org/agent']
  await createVerifier({ ...options, audience, callers: [caller] })
    .verify(mint({ audience, chain: [caller] }))`

/** Installs the packed verifier in a new project and uses it there. Returns its node_modules. */
export async function installVerifier(): Promise<string> {
  const { path: project } = await temporaryFolder()
  const inProject = { cwd: project, timeout: DEADLINE_MS }
  const tarballs: string[] = []
  for (const name of ['chain', 'verifier']) {
    const cwd = fileURLToPath(new URL(`../../../packages/${name}`, import.meta.url))
    const tarball = join(project, `${name}.tgz`)
    await execute('pnpm', ['pack', '--out', tarball], { cwd, timeout: DEADLINE_MS })
    tarballs.push(tarball)
  }
  await writeFile(join(project, 'package.json'), '{ "private": true }')
  await execute('npm', ['install', '--no-audit', '--no-fund', ...tarballs], inProject)
  await execute(process.execPath, ['--input-type=module', '--eval', FIRST_USE], inProject)
  return join(project, 'node_modules')
}
