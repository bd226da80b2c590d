import { ANYTHING, matchesAny } from './pattern.js'

// A `..` segment, in the spellings that file systems, URL parsers and servlet containers resolve.
const PARENT_SEGMENT = /(?:^|[/\\:]|%2f|%5c)(?:\.|%2e){2}(?:$|[/\\?#; ]|%2f|%5c)/i
// URL parsers drop tabs and line breaks, which could hide such a segment.
const CONTROL_CHARACTER = /\p{Cc}/u

/** Whether a resource name could resolve to somewhere other than it reads, as `docs/../keys` does. */
export function couldEscape(resource: string): boolean {
  return PARENT_SEGMENT.test(resource) || CONTROL_CHARACTER.test(resource)
}

export function allowsResource(patterns: readonly string[], resource: string): boolean {
  return patterns.includes(ANYTHING) || (!couldEscape(resource) && matchesAny(patterns, resource))
}
