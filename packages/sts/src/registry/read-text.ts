import { readFile, stat } from 'node:fs/promises'
import { SetupError } from '../setup-error.js'

const MAX_FILE_BYTES = 16 * 1024 * 1024

export async function readText(file: string): Promise<string> {
  const unreadable = (cause: unknown): Promise<never> =>
    Promise.reject(new SetupError(`cannot read ${file}`, { cause }))
  if ((await stat(file).catch(unreadable)).size > MAX_FILE_BYTES) {
    throw new SetupError(`${file} is larger than 16 MiB`)
  }
  const bytes = await readFile(file).catch(unreadable)
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes)
  } catch {
    throw new SetupError(`${file} is not UTF-8 text; save it as UTF-8`)
  }
}

export async function readJson(file: string): Promise<unknown> {
  const text = await readText(file)
  try {
    return JSON.parse(text)
  } catch {
    // The parser's message quotes the text, which could be a private key given by mistake.
    throw new SetupError(`${file} is not valid JSON; it must be a key set, {"keys": [...]}`)
  }
}
