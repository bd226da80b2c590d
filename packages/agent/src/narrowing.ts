import { AUTHORITY_DETAIL_TYPE, isPlainObject, isScope, type Limits } from '@procura/chain'

/** Less than the agent could have. A member that is left out is inherited. */
export type Narrowing = Omit<Limits, 'expiresAt'>

/** The parameters of an exchange that say what is wanted. Equal wishes give equal text. */
export function wishOf(audience: string, narrowing?: Narrowing): string {
  const parameters = `audience=${encodeURIComponent(audience)}`
  return narrowing === undefined ? parameters : `${parameters}&${narrowedBy(narrowing)}`
}

/** Any doubt is an error, as a narrowing that is not understood would give the whole token. */
function narrowedBy(narrowing: Narrowing): string {
  if (!isPlainObject(narrowing) || Object.values(narrowing as object).includes(undefined)) {
    throw new TypeError('a narrowing must be a plain object, with no member undefined')
  }
  const { scopes, resources, audiences, classifications, remainingDepth, redelegable, ...unknown } =
    narrowing
  const [misspelt] = Object.keys(unknown)
  if (misspelt !== undefined) throw new TypeError(`a token cannot be narrowed by ${misspelt}`)
  // OAuth cannot ask for no scopes: an empty parameter would mean all of them.
  if (
    scopes !== undefined &&
    !(Array.isArray(scopes) && scopes.length > 0 && scopes.every(isScope))
  ) {
    throw new TypeError('scopes must be an array of one or more single scopes')
  }

  const parameters = new URLSearchParams()
  if (scopes !== undefined) parameters.set('scope', scopes.toSorted().join(' '))
  const detail = {
    locations: resources,
    audiences,
    classifications,
    remaining_depth: remainingDepth,
    redelegation_allowed: redelegable,
  }
  if (Object.values(detail).some((member) => member !== undefined)) {
    parameters.set(
      'authorization_details',
      JSON.stringify([{ type: AUTHORITY_DETAIL_TYPE, ...detail }]),
    )
  }
  return parameters.toString()
}
