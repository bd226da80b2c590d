import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inject } from 'vitest'

export const noVectors = inject('vectors') === undefined
export const vectorText = (name) => readFileSync(join(inject('vectors'), name), 'utf8')
export const vector = (name) => JSON.parse(vectorText(name))
