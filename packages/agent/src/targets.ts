/** Finds the audience of a URL: that of the longest base URL that it is under, else its origin. */
export function audienceFinder(targets: Readonly<Record<string, string>>): (url: URL) => string {
  const bases = Object.entries(targets)
    .map(([base, audience]) => {
      const { origin, pathname } = new URL(base)
      return { origin, folder: pathname.replace(/\/?$/, '/'), audience }
    })
    .sort((a, b) => b.folder.length - a.folder.length)
  return ({ origin, pathname }) =>
    bases.find((base) => base.origin === origin && `${pathname}/`.startsWith(base.folder))
      ?.audience ?? origin
}
