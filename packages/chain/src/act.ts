import { isJsonObject, isText } from './json.js'

/** RFC 8693 §4.1: the current actor, wrapped around those before it. */
export interface Act {
  readonly act?: Act
  readonly sub: string
}

/** Adds `actor` as the newest. There is deliberately no function that removes one. */
export function addActor(earlier: Act | undefined, actor: string): Act {
  return earlier === undefined ? { sub: actor } : { act: earlier, sub: actor }
}

/** The actors, newest first. */
export function unfoldAct(act: Act | undefined): string[] {
  const actors: string[] = []
  for (let link = act; link !== undefined; link = link.act) actors.push(link.sub)
  return actors
}

export function isAct(value: unknown): value is Act {
  let link = value
  do {
    if (!isJsonObject(link) || !isText(link.sub)) return false
    link = link.act
  } while (link !== undefined)
  return true
}
