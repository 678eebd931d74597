/** The `data:` address of one of the site's files, if this page is the single file. See crates/xtask/src/package.rs. */
export function held(name: string): string | undefined {
  for (const attribute of ["href", "src", "data-wasm"]) {
    const address = globalThis.document?.querySelector(`:is(link, script)[${attribute}$="#${CSS.escape(name)}"]`)?.getAttribute(attribute);
    if (address) return address;
  }
  return undefined;
}
