import { intersect, type Authority } from '@procura/chain'
import type { Refusal } from '../refusal.js'
import type { Edge } from '../registry/registry.js'
import type { Snapshot } from '../tenants/snapshot.js'
import { caseOf, type Question } from './case.js'
import { LAYERS } from './layers.js'

export type Decision =
  | { readonly allowed: true; readonly authority: Authority; readonly edge: Edge }
  | { readonly allowed: false; readonly layer: string; readonly refusal: Refusal }

const ORDERED_LAYERS = Object.entries(LAYERS)

/** The one decision: it allows only if every layer does. */
export function decide(question: Question, { registry, revocations }: Snapshot): Decision {
  const facts = caseOf(question, registry, revocations)
  for (const [layer, judge] of ORDERED_LAYERS) {
    const refusal = judge(facts)
    if (refusal !== undefined) return { allowed: false, layer, refusal }
  }
  // The delegation layer has refused the case in which there is no edge.
  const edge = facts.edge as Edge
  return { allowed: true, authority: intersect(facts.ceiling, question.wanted), edge }
}
