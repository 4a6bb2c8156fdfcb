// The console's secret base path is kept in localStorage, which unlike a cookie is private to one port. A signed-in
// browser can then follow a URL that lacks the base path, such as the one in an alert.

const STORAGE_KEY = 'waxbell-base-path';

/** Read from this script's URL, which the server prefixes with it. Empty if the page was opened without the base path. */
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
