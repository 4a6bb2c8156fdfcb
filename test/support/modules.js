// Which modules a real process loads.

const DIST = new URL('../../dist/', import.meta.url).href;

/** NODE_OPTIONS that write to `file` the URL of every module in each chunk that the command runs. */
export function tracingModulesTo(file) {
  const preload = `import { appendFileSync, readFileSync } from 'node:fs';
    import { syncBuiltinESMExports } from 'node:module';
    import { basename } from 'node:path';
    import vm from 'node:vm';
    const dist = ${JSON.stringify(DIST)};
    const chunks = JSON.parse(readFileSync(new URL('bin/contents.json', dist)));
    const { compileFunction } = vm;
    vm.compileFunction = (source, parameters, options) => {
      for (const module of chunks[basename(options.filename)])
        appendFileSync(${JSON.stringify(file)}, new URL(module, dist) + '\\n');
      return compileFunction(source, parameters, options);
    };
    syncBuiltinESMExports();`;
  return `--import=data:text/javascript,${encodeURIComponent(preload)}`;
}
