// The console's secret base path is kept in localStorage, which unlike a cookie belongs to one port.
// That lets a plain address, such as the one in an alert, lead a signed-in browser to its page.

const STORAGE_KEY = 'waxbell-base-path';

/** The server puts it before this script's own address. Empty on a page at a plain address. */
export const basePath = new URL(import.meta.url).pathname.replace(/\/assets\/.*/, '');

export function rememberBasePath(): void {
  localStorage.setItem(STORAGE_KEY, basePath);
}

export async function redirectIfSignedIn(): Promise<void> {
  const remembered = localStorage.getItem(STORAGE_KEY);
  if (basePath || !remembered || !(await fetch(`${remembered}/pulse`)).ok) return;
  const { pathname, search, hash } = location;
  location.replace(remembered + (pathname.startsWith('/enter/') ? '/' : pathname + search + hash));
}
