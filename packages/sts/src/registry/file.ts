import { dirname } from 'node:path'
import { describeError } from '@procura/verifier/internals'
import { isAlias, LineCounter, parseDocument, visit, type Document } from 'yaml'
import { SetupError } from '../setup-error.js'
import { inconsistencies } from './consistency.js'
import { embedKeys } from './key-files.js'
import { describeIssue, mistakesOf, reportMistakes } from './mistakes.js'
import { readText } from './read-text.js'
import { declarationSchema, type Declaration, type Mistake } from './schema.js'
import { prefixMistakes } from './subjects.js'

export interface RegistryFile {
  readonly name: string
  /** Valid in itself, with the contents of its key files in place of their names. */
  readonly declaration: Declaration
  /** Throws, naming their lines, if there are any `mistakes`. */
  readonly refuse: (mistakes: readonly Mistake[]) => void
}

/** Lets `dev` put its own issuer and trust domains into a declaration before it is judged. */
export type Amend = (declaration: Declaration) => Declaration

export async function readRegistryFile(path: string, amend?: Amend): Promise<RegistryFile> {
  return parseRegistry(await readText(path), path, amend)
}

/** Reads YAML, and so JSON too. Key files are looked for beside `name`. */
export async function parseRegistry(
  text: string,
  name: string,
  amend?: Amend,
): Promise<RegistryFile> {
  const lineCounter = new LineCounter()
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false })
  const refuse = (mistakes: readonly Mistake[]): void => {
    if (mistakes.length > 0) throw reportMistakes(name, document, lineCounter, mistakes)
  }

  const parsed = declarationSchema.safeParse(plainValue(document, lineCounter, name), {
    error: describeIssue,
  })
  if (!parsed.success) throw reportMistakes(name, document, lineCounter, mistakesOf(parsed.error))
  const declared = amend?.(parsed.data) ?? parsed.data
  refuse([...inconsistencies(declared), ...prefixMistakes(declared, new Map())])
  const { declaration, mistakes } = await embedKeys(declared, dirname(name))
  refuse(mistakes)
  return { name, declaration, refuse }
}

function plainValue(document: Document, lines: LineCounter, name: string): unknown {
  const syntaxError = (offset: number, message: string): SetupError => {
    const { line, col } = lines.linePos(offset)
    const remedy = 'check the indentation, and quote values that contain * # : or brackets'
    return new SetupError(`${name}:${line}:${col}: not valid YAML: ${message}; ${remedy}`)
  }
  const [problem] = [...document.errors, ...document.warnings]
  if (problem !== undefined) throw syntaxError(problem.pos[0], problem.message)
  const anchors = new Set<string | undefined>()
  visit(document, {
    Node(_key, node) {
      anchors.add(node.anchor)
      if (isAlias(node) && !anchors.has(node.source)) {
        throw syntaxError(node.range?.[0] ?? 0, `there is no anchor for *${node.source}`)
      }
    },
  })
  // Applying an empty file would remove everything, and is far more likely a failed write.
  if (document.contents === null) throw new SetupError(`${name}:1:1: the file is empty`)
  try {
    return document.toJS({ maxAliasCount: 100_000 })
  } catch (error) {
    throw new SetupError(`${name}: ${describeError(error)}`)
  }
}
