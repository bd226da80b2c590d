// The reference pages list what the code has, no more and no less.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { REASONS } from '../../packages/sts/src/refusal.ts'
import { parseRegistry } from '../../packages/sts/src/registry/file.ts'

const read = (file) => readFileSync(file, 'utf8')
const PAGES = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
)

test('the table of errors is the service’s own', () => {
  const rows = read('docs/token.md').matchAll(/^\| `(\w+)` +\| (\d{3}) +\| `(\w+)`/gm)
  expect(
    Object.fromEntries(
      [...rows].map(([, reason, status, error]) => [reason, [error, Number(status)]]),
    ),
  ).toEqual(REASONS)
})

test('the example registry is valid', async () => {
  const [, yaml] = /```yaml\n(.*?)```/s.exec(read('docs/configuration.md'))
  expect((await parseRegistry(yaml, 'example')).declaration.workloads).toHaveLength(2)
})

test.each(PAGES)('the links of %s lead to files', (page) => {
  const targets = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target)
  expect(targets.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([])
})
